import { Refusal } from '../base/refusal';
import type { Diagnostic } from '../pddl/diagnostic';
import { timeText } from '../project/clock';
import { loadProject } from '../project/loading/load';
import type { Project } from '../project/project';
import type { Snapshot } from '../project/snapshot';
import type { ProjectSource } from '../project/source/source';
import { worldStatus } from '../regions/planning/inspection/turn-views';
import type { SiteSimulation } from '../regions/planning/site/site-simulation';
import type { SiteState } from '../regions/planning/site/site-state';
import { lastEntry, type SiteTurn } from '../regions/planning/site/site-turn';
import type { Moment, ScriptTurn, Shot } from '../regions/planning/site/views';
import type { Models } from '../scene/model';
import type { SceneFrame } from '../scene/scene';
import { UNSEEN } from '../world/detail/observability';
import { Branches } from './branches';
import type { ChangeOrder, PathPoint, PlacedReading, RunStatus, TurnOrder } from './directing-views';
import { Groundings } from './groundings';
import { SitesWorld } from './old-sites/sites-world';
import { obey } from './orders';
import { realmStatus } from './realm-status';
import { forkSites, type Run, readSaved, restored, type Surroundings, takeReading } from './runs';
import { Scenes } from './scenes';
import { dictated, playedScript } from './script-run';
import { Tape } from './tape';
import { Watches } from './watches';

/** What the window has open: the last project without errors, its scenes, and its runs. */
export class Session {
  readonly branches: Branches;
  readonly watches = new Watches();
  private loaded: { groundings: Groundings; scenes: Scenes } | undefined;
  private reading: PlacedReading | undefined;
  private tape: Tape | undefined;
  private halt: RunStatus['halt'];
  private readonly surroundings: Surroundings;

  constructor(job: Surroundings['job'], now?: Surroundings['now']) {
    this.surroundings = { job, now };
    this.branches = new Branches(this.surroundings);
  }

  /** Of the chosen site. */
  get world(): SiteSimulation {
    return this.branches.world;
  }

  /** The run on show, where it is of several sites. */
  get realm(): SitesWorld | undefined {
    const { run } = this.branches;
    return run instanceof SitesWorld ? run : undefined;
  }

  get status(): RunStatus {
    const { world, watches, tape, halt, realm, branches } = this;
    const own = { absent: [...world.absent], watches: watches.views(world), tape: tape?.mode, halt };
    return { ...worldStatus(world), ...own, allSites: realm && realmStatus(realm, branches.siteIndex) };
  }

  get stage(): NonNullable<Session['loaded']> {
    if (!this.loaded) throw new Error('no world is loaded');
    return this.loaded;
  }

  /** A project with errors changes nothing. One that runs like the last, as after an edit of a comment, keeps the runs. */
  load(
    source: ProjectSource,
    models: Models = new Map(),
  ): { diagnostics: Diagnostic[]; outcome: 'refused' | 'restarted' | 'kept' } {
    const { project, diagnostics } = loadProject(source);
    if (!project) return { diagnostics, outcome: 'refused' };
    const groundings = new Groundings(project, this.surroundings, this.loaded?.groundings);
    this.loaded = { groundings, scenes: new Scenes(project, models) };
    this.branches.adopt(project, groundings.areKept);
    this.watches.readAgain(this.siteProject);
    if (!groundings.areKept) this.restart(undefined, 'edit');
    return { diagnostics, outcome: groundings.areKept ? 'kept' : 'restarted' };
  }

  /** Runs that were directed stay, as branches. */
  restart(seed?: number, cause: 'edit' | 'restart' = 'restart'): void {
    this.branches.restart(this.stage.groundings.newRun(seed, this.branches.mainPin), cause);
    this.arrive();
    this.observe();
    this.watches.look(this.world);
  }

  /** Makes another site the one that is played and inspected. */
  choose(site: string): void {
    if (!this.realm) throw new Refusal('this run is of one site alone');
    if (this.world.proposal) throw new Refusal('accept or deny the proposed turn first');
    this.branches.choose(this.realm.site(site).name);
    this.arrive();
  }

  /** Without a reading, the last one counts again. */
  observe(reading = this.reading): void {
    const { run } = this.branches;
    this.reading = reading;
    if (this.tape?.run !== run) takeReading(run, reading ?? UNSEEN);
  }

  pinLevel(level: number | undefined): void {
    const { realm, branches } = this;
    if (!realm) this.world.pinLevel(level);
    realm?.pin(realm.sites[branches.siteIndex], level);
    realm?.advanceTo(realm.time);
  }

  propose(reading?: PlacedReading): SiteTurn {
    this.halt = undefined;
    this.observe(reading);
    this.readTape();
    return this.world.propose();
  }

  /** The other sites then run for as long as the turn took. */
  accept(): void {
    const { realm, world, branches } = this;
    if (!world.proposal) throw new Error('no turn is proposed');
    const { id: turnId, end } = realm ? realm.accept(realm.sites[branches.siteIndex]) : world.accept();
    if (realm && this.tape?.run === realm) this.tape.advanceTo(realm, end);
    else realm?.advanceTo(end);
    const reasons = this.watches.look(world).map((text) => `${text} became true`);
    if (this.tape?.isOver) {
      this.tape = undefined;
      reasons.push("the observer's path has ended");
    }
    this.halt = reasons.length > 0 ? { turnId, reason: reasons.join(', and ') } : undefined;
  }

  deny(): void {
    this.world.deny();
    this.branches.markDirected();
  }

  direct(order: TurnOrder | ChangeOrder): void {
    if (order.kind === 'force') this.readTape();
    obey(this.world, order);
    this.halt = undefined;
    this.branches.markDirected();
    if (!this.world.proposal) this.watches.look(this.world);
  }

  /**
   * Opens a branch from just after a turn, or from the end. With the same seed, it differs only where it is directed.
   * Several sites branch together from the end; from earlier, the chosen one goes on alone.
   */
  branch(turnId: number | undefined, newSeed: boolean): void {
    const { world, realm } = this;
    const turn = turnId === undefined ? lastEntry(world.history) : this.turn(turnId);
    const shift = newSeed ? this.branches.summaries.length : 0;
    const isWhole = realm && (turn?.end ?? 0) === world.history.time && !turn?.parent;
    const fork = isWhole
      ? forkSites(realm, this.branches.project, shift, this.surroundings)
      : world.fork(turn, world.seed + shift);
    const time = fork instanceof SitesWorld ? fork.time : fork.history.time;
    this.open(`From ${timeText(time, world.project.settings.clock)}`, fork);
    this.branches.markDirected();
  }

  openSaved(name: string, text: string): void {
    const { project, siteIndex } = this.branches;
    const { world, notes } = restored(
      project,
      project.geography.sites[siteIndex].name,
      readSaved(text),
      this.surroundings,
    );
    this.open(name, world, notes);
    this.branches.markDirected();
  }

  startTape(mode: Tape['mode']): void {
    const { project } = this.branches;
    const { path } = project.settings.observer;
    if (this.tape?.mode === 'recording') throw new Refusal('stop the recording first');
    if (mode === 'replaying' && path.length === 0)
      throw new Refusal('the project has no "observer.path"; record one first');
    this.open(mode === 'recording' ? 'Recording' : 'Replay', this.stage.groundings.newRun(this.branches.run.seed));
    this.tape = new Tape(this.branches.run, project, mode === 'replaying' ? path : undefined);
    if (this.realm && mode === 'replaying') this.readTape();
  }

  get tapedPath(): PathPoint[] {
    return this.tape?.path ?? [];
  }

  stopTape(): void {
    this.tape = undefined;
  }

  /** Opens a branch that has played a script, and then holds the next finer level, so that its alibis show. */
  runScript(file: string, text: string): void {
    const world = playedScript(text, file, () => this.newWorld());
    world.pinLevel(Math.min(world.level + 1, world.project.levels.length));
    this.open(file, world);
  }

  /** Opens a branch that starts with the dictated turns, and stays pinned at `thenLevel`. It replaces one of the same name. */
  playScript(name: string, turns: ScriptTurn[], thenLevel = turns.at(-1)?.level ?? 1): void {
    const world = dictated(this.newWorld(), turns);
    world.pinLevel(thenLevel);
    this.open(name, world);
  }

  /** Opens a branch that goes on from a state, which is held at its level. */
  jump(snapshot: Snapshot): void {
    const world = this.world.fork(lastEntry(this.world.history));
    world.jumpTo(snapshot);
    world.pinLevel(snapshot.level);
    this.open('Jump', world);
  }

  switchTo(id: number): void {
    this.branches.switchTo(id);
    this.arrive();
  }

  deleteBranch(id: number): void {
    this.branches.remove(id);
    this.arrive();
  }

  turn(id: number): SiteTurn {
    const turn = this.world.history.find(id) ?? (this.world.proposal?.id === id ? this.world.proposal : undefined);
    if (!turn) throw new Refusal(`there is no turn ${id}, or it has passed beyond the horizon`);
    return turn;
  }

  at(moment: Moment): SiteState {
    return moment === 'now' ? this.world.present() : this.world.stateBeside(this.turn(moment.turnId), moment.side);
  }

  frameAt(moment: Moment): SceneFrame {
    return this.stage.scenes.frameOf(this.branches.siteIndex, this.at(moment));
  }

  shotOf({ id: turnId, level, start, end }: SiteTurn): Shot {
    const [from, to] = [this.frameAt({ turnId, side: 'before' }), this.frameAt({ turnId, side: 'after' })];
    return { turnId, level, start, end, from, to };
  }

  private newWorld(): SiteSimulation {
    return this.stage.groundings.newWorld(this.siteProject, this.world.seed);
  }

  private get siteProject(): Project {
    return this.branches.project.geography.sites[this.branches.siteIndex].project;
  }

  private readTape(): void {
    const { tape, branches } = this;
    if (tape?.run === branches.run && !this.world.proposal) takeReading(tape.run, tape.readingFor(this.reading));
  }

  private open(name: string, run: Run, notes?: string[]): void {
    this.branches.open(name, run, notes);
    this.arrive();
  }

  /** Leaves behind what belonged to the last run on show. A recording stays until it is stopped, so that it is not lost. */
  private arrive(): void {
    if (this.tape?.mode === 'replaying' && this.tape.run !== this.branches.run) this.tape = undefined;
    if (this.branches.project.settings.sites) this.watches.readAgain(this.siteProject);
    this.halt = undefined;
    this.watches.look(this.world);
  }
}
