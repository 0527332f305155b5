import { type Job, LimitError } from '../base/job';
import { Refusal } from '../base/refusal';
import type { Diagnostic } from '../pddl/diagnostic';
import { timeText } from '../project/clock';
import type { ProjectSource } from '../project/source/source';
import type { WorldDefinition } from '../regions/definition';
import { PlanningDefinition } from '../regions/planning/region/planning-definition';
import type { SiteSimulation } from '../regions/planning/site/site-simulation';
import type { Mode } from '../regions/region';
import type { Models } from '../scene/model';
import { ReadCache } from '../tools/language/analysis/read-cache';
import type { Input } from '../world/input-log';
import { loadWorld, REGION_KINDS } from '../world/load-world';
import { readSavedRun, restoreWorld, saveWorld } from '../world/saving/saving';
import { World } from '../world/world';
import { Branches, type DormantRun, type InterruptedRun, type KeptBranches, type Reopened } from './branches';
import type { KeptRuns } from './kept-runs';
import { GameMapPlayhead } from './maps/game-map-playhead';
import { MapPlayhead } from './maps/map-playhead';
import type { GameControl } from './playback/game-control';
import type { Playhead, Surroundings } from './playback/playhead';
import { GameTurnPlayhead } from './sites/game-turn-playhead';
import { Scenes } from './sites/scenes';
import { SiteContext } from './sites/site-context';
import { Tape } from './sites/tape';
import { QUESTIONS, TurnPlayhead } from './sites/turn-playhead';

const OF_GAMES_PROJECT = 'the game had another version of the project, so branch from this run to go on under yours';

export type GamePlayhead = GameTurnPlayhead | GameMapPlayhead;

/** A session's runs as plain data, from which a new session on the same project goes on. */
export interface KeptSession extends KeptBranches {
  chosen?: string;
  watches: string[];
  hasRestored: boolean;
}

/**
 * What the window has open: the last project without errors, and its runs. Each run is a `World` under a `Playhead`.
 * The calls that a game also has reach the run on show through `world` and `apply`.
 */
export class Session {
  /** Turns a second at a site, and world seconds a second on a map. */
  speed = 1;
  private runs = this.noBranches();
  /** Whether the runs that an earlier session stored are among the branches. Until then, none may replace them. */
  private hasRestored = false;
  /** The main run that an edit has restarted. It stays on its own project, so that a passing typo costs it nothing. */
  private interrupted: InterruptedRun | undefined;
  private loaded: WorldDefinition | undefined;
  private models: Models = new Map();
  private context: SiteContext | undefined;
  private readonly surroundings: Surroundings;
  /** An edit has only its own file read again. */
  private readonly readings = new ReadCache();

  /** `now` gives milliseconds. Without it no real time passes, and costs are estimated. */
  constructor(
    job: Job,
    now?: () => number,
    private readonly kinds = REGION_KINDS,
  ) {
    this.surroundings = { job, now };
  }

  get branches(): Branches {
    return this.runs;
  }

  get definition(): WorldDefinition {
    if (!this.loaded) throw new Refusal('no world is loaded');
    return this.loaded;
  }

  /** The playhead of the run on show. */
  get playhead(): Playhead {
    const { playhead } = this.runs;
    if (!playhead) throw new Refusal('no world is loaded');
    return playhead;
  }

  get world(): World {
    return this.playhead.world;
  }

  /** The playhead, for what only a planning world can do. */
  get turns(): TurnPlayhead {
    const { playhead } = this;
    if (!(playhead instanceof TurnPlayhead)) throw new Refusal(`a ${this.definition.kind} world has no turns`);
    return playhead;
  }

  /** The playhead, for what only a crowd, traffic or units world can do. */
  get map(): MapPlayhead {
    const { playhead } = this;
    if (!(playhead instanceof MapPlayhead)) throw new Refusal('a planning world has no map');
    return playhead;
  }

  /** How far the run that `carryOn` would bring back had come. */
  get interruptedAt(): number | undefined {
    return this.interrupted?.playhead.end;
  }

  get siteContext(): SiteContext {
    if (!this.context) throw new Refusal(`a ${this.definition.kind} world has no sites`);
    return this.context;
  }

  /** Forgets the project and all its runs. */
  close(): void {
    this.runs = this.noBranches();
    this.hasRestored = false;
    this.loaded = this.context = this.interrupted = undefined;
  }

  /** A project with errors changes nothing. One that runs like the last, as after an edit of a comment, keeps the runs. */
  load(
    source: ProjectSource,
    models: Models = new Map(),
  ): { diagnostics: Diagnostic[]; outcome: 'refused' | 'restarted' | 'kept' } {
    this.readings.keepOnly(source.files);
    const { definition, diagnostics } = loadWorld(source, this.kinds, this.readings);
    if (!definition) return { diagnostics, outcome: 'refused' };
    const scenes =
      definition instanceof PlanningDefinition
        ? Scenes.after(definition.project, models, this.context?.scenes)
        : undefined;
    if (definition.kind !== this.loaded?.kind) this.close();
    const world = definition.fingerprint === this.loaded?.fingerprint ? undefined : this.worldAfterEdit(definition);
    this.loaded = definition;
    this.models = models;
    if (scenes && this.context) this.context.scenes = scenes;
    else if (scenes) this.context = new SiteContext(scenes, this.surroundings);
    if (world) this.begin(world, 'edit');
    else for (const playhead of this.runs.awake) playhead.reload(definition);
    return { diagnostics, outcome: world ? 'restarted' : 'kept' };
  }

  /** Starts a new main run, by default with the seed and mode of the run on show. Runs that were directed stay. */
  restart(seed = this.world.seed, mode: Mode = this.world.mode): void {
    const world = new World(this.definition, { ...this.surroundings, seed, mode });
    this.playhead.leave();
    this.begin(world, 'restart');
  }

  /** Brings back the main run that edits have restarted, under the project as it now is. Gives the notes of that. */
  carryOn(): string[] {
    const { interrupted, playhead: previous } = this;
    if (!interrupted) throw new Refusal('no edit has restarted a run');
    const { playhead } = interrupted;
    const { isPlaying } = previous;
    playhead.leave();
    const notes = playhead.reload(this.definition);
    previous.leave();
    this.interrupted = undefined;
    this.runs.reinstate(interrupted);
    playhead.arrive();
    if (isPlaying) playhead.play();
    return notes;
  }

  /** A run of the chosen site alone, from its start. */
  newWorldOfSite(): World {
    const { definition, world, surroundings } = this;
    return new World(definition.only?.(this.turns.site.name) ?? definition, { ...surroundings, seed: world.seed });
  }

  /** Opens a new run, in which the observer's path is recorded or replayed. */
  startTape(mode: Tape['mode']): void {
    const { definition, surroundings, siteContext: context } = this;
    if (context.tape?.mode === 'recording') throw new Refusal('stop the recording first');
    if (mode === 'replaying' && definition.path.isEmpty)
      throw new Refusal('the project has no "observer.path"; record one first');
    const world = new World(definition, { ...surroundings, seed: this.world.seed });
    if (mode === 'replaying') world.apply({ kind: 'observe', observer: 'path' });
    this.playhead.leave();
    context.tape = new Tape(world, mode);
    this.open(mode === 'recording' ? 'Recording' : 'Replay', world);
  }

  /** The chosen site as it is in a branch, to look at. */
  siteIn(branchId: number): SiteSimulation {
    const { name } = this.turns.site;
    const playhead = this.runs.playheadOf(branchId);
    if (playhead instanceof TurnPlayhead && playhead.site.name === name) return playhead.site.simulation;
    throw new Refusal(`that branch is not about ${name}; choose its site first`);
  }

  /** Moves the playhead on for the real time that has passed since the last tick. */
  tick(): void {
    this.playhead.tick(this.speed, this.surroundings.now ?? (() => 0));
  }

  /** Gives the run on show an input, at a moment that suits its playhead. */
  apply(input: Input): unknown {
    const result = this.playhead.apply(input);
    if (input.kind === 'send' || (input.kind === 'command' && !QUESTIONS.includes(input.name)))
      this.runs.markDirected();
    return result;
  }

  /** Opens a branch from just after a turn, or from the playhead. With the same seed, it differs only where directed. */
  branch(turnId: number | undefined, newSeed: boolean): void {
    const { playhead, definition } = this;
    playhead.leave();
    const fork = playhead.branch(newSeed ? this.runs.summaries.length : 0, turnId);
    const clock = definition instanceof PlanningDefinition ? definition.settings.clock : undefined;
    this.show(
      `From ${timeText(fork.world.time, clock)}`,
      playhead.game ? this.reopen(saveWorld(fork.world)) : { playhead: fork, notes: [] },
    );
    this.runs.markDirected();
  }

  /** Shows a world of this project as a branch. It replaces one of the same name, unless that was directed. */
  open(name: string, world: World): void {
    this.show(name, { playhead: this.playheadFor(world), notes: [] });
  }

  openSaved(name: string, text: string): void {
    const reopened = this.reopen(text);
    if (reopened.playhead instanceof TurnPlayhead) this.siteContext.watches.takeFrom(reopened.playhead.site.simulation);
    this.show(name, reopened);
    this.runs.markDirected();
  }

  /** A playhead for a copy of a game's world. It is drawn with the models of the open project. */
  playheadOfGame(world: World, game: GameControl): GamePlayhead {
    const { kind } = world.definition;
    if (kind !== this.definition.kind)
      throw new Refusal(`the game has a ${kind} world, and this project is a ${this.definition.kind} world`);
    if (!this.context) return new GameMapPlayhead(world, game, this.surroundings);
    const scenesOf = (own: WorldDefinition): Scenes => new Scenes((own as PlanningDefinition).project, this.models);
    return new GameTurnPlayhead(world, game, this.surroundings, scenesOf);
  }

  /** Shows a game's run as a new branch, or puts it in the place of an earlier copy of that run. */
  showGame(name: string, playhead: GamePlayhead, earlier?: GamePlayhead): void {
    if (playhead instanceof GameTurnPlayhead)
      playhead.context.chosen = earlier instanceof GameTurnPlayhead ? earlier.site.name : this.context?.chosen;
    if (earlier) this.runs.replace(earlier, name, { playhead, notes: [] });
    else this.show(name, { playhead, notes: [] });
  }

  /**
   * Keeps the run of a game that is over. Where the open project runs alike, it becomes a branch like any other.
   * Otherwise it stays on the game's project, and can only be looked at and branched from.
   */
  keepGame(playhead: GamePlayhead, name: string, notes: string[] = []): void {
    if (this.runs.idOf(playhead) === undefined) return;
    const isShown = this.playhead === playhead;
    if (isShown && this.context && playhead instanceof GameTurnPlayhead) this.context.chosen = playhead.site.name;
    let kept: Reopened = { playhead, notes: [OF_GAMES_PROJECT] };
    try {
      if (this.runsAlike(playhead.world)) kept = this.reopen(playhead.save());
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof LimitError)) throw error;
      kept.notes = [`this run can only be looked at: ${error.message}`];
    }
    this.runs.replace(playhead, name, { playhead: kept.playhead, notes: [...notes, ...kept.notes] });
    if (isShown) kept.playhead.arrive();
  }

  /** Whether a world's project runs like the open one. */
  runsAlike(world: World | undefined): boolean {
    return world?.definition.fingerprint === this.loaded?.fingerprint;
  }

  switchTo(id: number): void {
    this.playhead.leave();
    this.runs.switchTo(id);
    this.playhead.arrive();
  }

  deleteBranch(id: number): void {
    const { playhead } = this;
    this.runs.remove(id);
    if (this.playhead !== playhead) this.playhead.arrive();
  }

  /** It is absent where no run has started. */
  get kept(): KeptSession | undefined {
    return this.runs.playhead && { ...this.runs.kept, ...this.siteChoices, hasRestored: this.hasRestored };
  }

  /** The runs to store for the next session. It is absent until those of the last one have been restored. */
  get runsToKeep(): KeptRuns | undefined {
    return this.hasRestored ? { branches: this.runs.directed, ...this.siteChoices } : undefined;
  }

  /** Adds what the last session stored, if anything, as branches. It does so once for each project that is loaded. */
  restore(stored: KeptRuns | undefined): { names: string[]; shownId?: number } {
    const { playhead, hasRestored } = this;
    this.hasRestored = true;
    if (!stored || hasRestored) return { names: [] };
    this.takeSiteChoices(stored);
    playhead.arrive();
    return this.runs.restore(stored.branches);
  }

  /**
   * Gives a newly loaded session the runs that another has kept. The one that was on show is so again, unless that is
   * not wanted, is stopped or no longer fits the project. Then they all wait as branches beside the new run.
   */
  recover(kept: KeptSession, mayResume: boolean): { isResumed: boolean; branchId: number } {
    let isResumed = false;
    try {
      if (mayResume) this.runs.resume(kept);
      isResumed = mayResume;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof LimitError)) throw error;
    }
    const branchId = isResumed ? this.runs.shownId : this.runs.setAside(kept);
    this.hasRestored = kept.hasRestored || (this.hasRestored && !isResumed);
    this.takeSiteChoices(kept);
    this.playhead.arrive();
    return { isResumed, branchId };
  }

  private get siteChoices(): Omit<KeptRuns, 'branches'> {
    return { chosen: this.context?.chosen, watches: this.context?.watches.texts ?? [] };
  }

  private takeSiteChoices({ chosen, watches }: Omit<KeptRuns, 'branches'>): void {
    if (!this.context) return;
    this.context.chosen = chosen;
    this.context.watches.texts = watches;
  }

  private noBranches(): Branches {
    return new Branches((run) => this.reopen(run));
  }

  /** The main run's seed and mode outlast an edit, unless it is the seed that was edited. */
  private worldAfterEdit(edited: WorldDefinition): World {
    const { seed, mode } = (this.runs.main ?? this.runs.playhead)?.world ?? {};
    const isSeedKept = edited.settings.seed === this.loaded?.settings.seed;
    return new World(edited, { ...this.surroundings, seed: isSeedKept ? seed : undefined, mode });
  }

  /** Playing goes on through an edit. */
  private begin(world: World, cause: 'edit' | 'restart'): void {
    const { main, playhead: previous } = this.runs;
    const playhead = this.playheadFor(world);
    const model = previous instanceof TurnPlayhead || previous?.game ? main : previous;
    const ended = this.runs.restart(playhead, cause);
    // While the designer types, each edit ends a run that has hardly begun, which must not displace the one before.
    const isWorthKeeping = ended?.playhead instanceof TurnPlayhead && ended.playhead.end > (this.interruptedAt ?? 0);
    if (cause === 'restart') this.interrupted = undefined;
    else if (isWorthKeeping) this.interrupted = ended;
    if (model) playhead.succeed(model);
    playhead.arrive();
    if (previous?.isPlaying && !previous.game) playhead.play();
  }

  private show(name: string, { playhead, notes }: Reopened): void {
    const { definition, regions } = playhead.world;
    this.playhead.leave();
    this.runs.open(definition.isPart ? `${name}, ${regions[0].name} alone` : name, playhead, notes);
    playhead.arrive();
  }

  private playheadFor(world: World, isReopened = false): Playhead {
    return this.context ? new TurnPlayhead(world, this.context, isReopened) : new MapPlayhead(world, this.surroundings);
  }

  /** A run that must be played again opens at its start, and its playhead then seeks to where it was saved. */
  private reopen(dormant: DormantRun): Reopened {
    const { definition, surroundings, context } = this;
    const run = typeof dormant === 'string' ? readSavedRun(dormant, definition) : dormant;
    if (run.world !== definition.kind) throw new Refusal(`this is a run of a ${run.world} world`);
    const { world, time, notes, playsAlike } = restoreWorld(definition, run, {
      ...surroundings,
      region: context?.chosen,
    });
    const playhead = this.playheadFor(world, true);
    if (time > world.time) playhead.seek(time);
    else if (playsAlike) playhead.restore(run);
    const changed = 'the project has changed since this run was saved, so it may go otherwise';
    return { playhead, notes: playsAlike ? notes : [...notes, changed] };
  }
}
