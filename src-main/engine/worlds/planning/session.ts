import type { Job } from '../../jobs/job';
import { UNSEEN } from '../../lod/observability';
import type { Diagnostic } from '../../pddl/diagnostic';
import { timeText } from '../../project/clock';
import { loadProject } from '../../project/load';
import type { Project } from '../../project/project';
import type { ProjectSource } from '../../project/source';
import { layOutScene } from '../../scene/layout';
import { readSceneModels } from '../../scene/models/scene-models';
import { createPoser } from '../../scene/pose';
import type { Frame, SceneLayout } from '../../scene/scene';
import type { State } from '../../task/task';
import type { ChangeOrder, PathPoint, PlacedReading, RunStatus, TurnOrder } from '../directing-views';
import { Refusal } from '../refusal';
import type { Moment, ScriptTurn, Shot, Snapshot } from '../views';
import { dictatedTurn } from './dictation';
import { jumpTo } from './directing';
import type { GroundLevel } from './ground-level';
import { type GroundWorld, groundWorld } from './ground-world';
import type { Turn } from './history';
import { worldStatus } from './inspection/turn-views';
import { PlanningWorld } from './planning-world';
import { readSavedRun } from './saving/format';
import { forkRun, restoreRun } from './saving/restore';
import { Branches } from './session/branches';
import { obey } from './session/orders';
import { playedScript } from './session/script-run';
import { Tape } from './session/tape';
import { Watches } from './session/watches';

interface Stage {
  /** Equal for projects that run alike. */
  meaning: string;
  ground: GroundWorld;
  layout: SceneLayout;
  pose(snapshot: Snapshot): Frame;
}

/** What the window has open: the last project without errors, its scene, and its runs. */
export class Session {
  readonly branches: Branches;
  readonly watches = new Watches();
  private loaded: Stage | undefined;
  private reading: PlacedReading | undefined;
  private tape: Tape | undefined;
  private halt: RunStatus['halt'];

  constructor(private readonly job: Job) {
    this.branches = new Branches(job);
  }

  get world(): PlanningWorld {
    return this.branches.world;
  }

  get status(): RunStatus {
    const { world, watches, tape, halt } = this;
    return { ...worldStatus(world), absent: [...world.absent], watches: watches.views(world), tape: tape?.mode, halt };
  }

  get stage(): Stage {
    if (!this.loaded) throw new Error('no world is loaded');
    return this.loaded;
  }

  /** A project with errors changes nothing. One that runs like the last, as after an edit of a comment, keeps the runs. */
  load(source: ProjectSource): { diagnostics: Diagnostic[]; outcome: 'refused' | 'restarted' | 'kept' } {
    const { project, diagnostics } = loadProject(source);
    if (!project) return { diagnostics, outcome: 'refused' };
    const meaning = meaningOf(project);
    const kept = meaning === this.loaded?.meaning ? this.loaded.ground : undefined;
    const ground = kept ?? groundWorld(project, this.job);
    const layout = layOutScene(project, readSceneModels(project.settings.scene, source).models);
    this.loaded = { meaning, ground, layout, pose: createPoser(project, layout) };
    ground.project = project;
    this.watches.readAgain(project);
    if (kept) this.branches.adopt(project);
    else this.restart(undefined, 'edit');
    return { diagnostics, outcome: kept ? 'kept' : 'restarted' };
  }

  /** Runs that were directed stay, as branches. */
  restart(seed?: number, cause: 'edit' | 'restart' = 'restart'): void {
    const world = new PlanningWorld(this.stage.ground, { seed, job: this.job });
    const pinned = this.branches.mainPin;
    world.pinnedLevel = pinned && Math.min(pinned, world.ground.levels.length);
    this.branches.restart(world, cause);
    this.arrive();
    this.observe();
    this.watches.look(world);
  }

  /** Without a reading, the last one counts again. */
  observe(reading = this.reading): void {
    this.reading = reading;
    if (this.tape?.world !== this.world) this.world.observe(reading ?? UNSEEN);
  }

  propose(reading?: PlacedReading): Turn {
    const { world, tape } = this;
    this.halt = undefined;
    this.observe(reading);
    if (tape?.world === world && !world.proposal) world.observe(tape.readingFor(this.reading));
    return world.propose();
  }

  accept(): void {
    const turnId = this.world.accept().id;
    const reasons = this.watches.look(this.world).map((text) => `${text} became true`);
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
    if (order.kind === 'force' && this.tape?.world === this.world && !this.world.proposal) {
      this.world.observe(this.tape.readingFor(this.reading));
    }
    obey(this.world, order);
    this.halt = undefined;
    this.branches.markDirected();
    if (!this.world.proposal) this.watches.look(this.world);
  }

  /** Opens a branch from just after a turn, or from the end. With the same seed, it differs only where it is directed. */
  branch(turnId: number | undefined, newSeed: boolean): void {
    const { world } = this;
    const turn = turnId === undefined ? world.history.roots.at(-1) : this.turn(turnId);
    const fork = forkRun(world, turn, world.seed + (newSeed ? this.branches.summaries.length : 0));
    this.open(`From ${timeText(fork.history.time, world.project.settings.clock)}`, fork);
    this.branches.markDirected();
  }

  openSaved(name: string, text: string): void {
    const { world, notes } = restoreRun(this.stage.ground.project, readSavedRun(text), this.job);
    this.open(name, world, notes);
    this.branches.markDirected();
  }

  startTape(mode: Tape['mode']): void {
    const { path } = this.stage.ground.project.settings.observer;
    if (this.tape?.mode === 'recording') throw new Refusal('stop the recording first');
    if (mode === 'replaying' && path.length === 0)
      throw new Refusal('the project has no "observer.path"; record one first');
    this.open(mode === 'recording' ? 'Recording' : 'Replay', this.newWorld());
    this.tape = new Tape(this.world, mode === 'replaying' ? path : undefined);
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
    world.pinLevel(Math.min(world.level + 1, world.ground.levels.length));
    this.open(file, world);
  }

  /** Opens a branch that starts with the dictated turns, and stays pinned at `thenLevel`. It replaces one of the same name. */
  playScript(name: string, turns: ScriptTurn[], thenLevel = turns.at(-1)?.level ?? 1): void {
    const world = this.newWorld();
    for (const { level, calls } of turns) {
      if (world.setLevel(level)) break;
      const dictation = dictatedTurn(world.running, world.state, calls);
      if ('fault' in dictation) throw new Error(`turn ${world.history.roots.length + 1}: ${dictation.fault}`);
      world.step(dictation.actions);
    }
    world.pinLevel(thenLevel);
    this.open(name, world);
  }

  /** Opens a branch that goes on from a state, which is held at its level. */
  jump(snapshot: Snapshot): void {
    const world = forkRun(this.world, this.world.history.roots.at(-1));
    jumpTo(world, snapshot);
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

  turn(id: number): Turn {
    const turn = this.world.history.find(id) ?? (this.world.proposal?.id === id ? this.world.proposal : undefined);
    if (!turn) throw new Error(`there is no turn ${id}`);
    return turn;
  }

  at(moment: Moment): [GroundLevel, State] {
    if (moment === 'now') return [this.world.running, this.world.state];
    const turn = this.turn(moment.turnId);
    return [this.world.ground.levels[turn.level - 1], turn[moment.side]];
  }

  frameAt(moment: Moment): Frame {
    const [level, state] = this.at(moment);
    const absent = this.absentAt(moment);
    const snapshot = level.snapshot(state);
    return this.stage.pose({ ...snapshot, objects: snapshot.objects.filter(({ name }) => !absent.has(name)) });
  }

  shotOf({ id: turnId, level, start, end }: Turn): Shot {
    const [from, to] = [this.frameAt({ turnId, side: 'before' }), this.frameAt({ turnId, side: 'after' })];
    return { turnId, level, start, end, from, to };
  }

  private absentAt(moment: Moment): ReadonlySet<string> {
    if (moment === 'now') return this.world.absent;
    const { absent, change } = this.turn(moment.turnId);
    if (moment.side === 'after' || !change?.name) return absent;
    if (change.kind === 'spawn') return new Set(absent).add(change.name);
    return change.kind === 'retire' ? new Set([...absent].filter((agent) => agent !== change.name)) : absent;
  }

  private newWorld(): PlanningWorld {
    return new PlanningWorld(this.stage.ground, { seed: this.world.seed, job: this.job });
  }

  private open(name: string, world: PlanningWorld, notes?: string[]): void {
    this.branches.open(name, world, notes);
    this.arrive();
  }

  /** Leaves behind what belonged to the last run on show. A recording stays until it is stopped, so that it is not lost. */
  private arrive(): void {
    if (this.tape?.mode === 'replaying' && this.tape.world !== this.world) this.tape = undefined;
    this.halt = undefined;
    this.watches.look(this.world);
  }
}

/** All that decides how a project runs: its models and its settings, less those that only show it, count in it or steer the level. */
function meaningOf({ levels, settings }: Project): string {
  const { scene, phrases, name, description, observer, counters, levels: _, ...rules } = settings;
  return JSON.stringify([levels.map(({ observability, ...level }) => level), rules]);
}
