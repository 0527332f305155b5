import type { Job } from '../../jobs/job';
import { UNSEEN } from '../../lod/observability';
import type { Diagnostic } from '../../pddl/diagnostic';
import { loadProject } from '../../project/load';
import type { Project } from '../../project/project';
import type { ProjectSource } from '../../project/source';
import { layOutScene } from '../../scene/layout';
import { createPoser } from '../../scene/pose';
import type { Frame, SceneLayout } from '../../scene/scene';
import type { State } from '../../task/task';
import type { BranchView, Moment, Reading, ScriptTurn, Shot, Snapshot } from '../views';
import { dictatedTurn } from './dictation';
import { jumpTo } from './directing';
import type { GroundLevel } from './ground-level';
import { type GroundWorld, groundWorld } from './ground-world';
import type { Turn } from './history';
import { PlanningWorld } from './planning-world';
import { forkRun } from './saving/restore';

interface Branch extends BranchView {
  world: PlanningWorld;
}

interface Stage {
  /** Equal for projects that run alike. */
  meaning: string;
  ground: GroundWorld;
  layout: SceneLayout;
  pose(snapshot: Snapshot): Frame;
}

/** What the window has open: the last project without errors, its scene, and its runs. */
export class Session {
  branches: Branch[] = [];
  private branch: Branch | undefined;
  private loaded: Stage | undefined;
  private reading: Reading | undefined;

  constructor(private readonly job: Job) {}

  get world(): PlanningWorld {
    if (!this.branch) throw new Error('no world is loaded');
    return this.branch.world;
  }

  get branchId(): number {
    return this.branch?.id ?? 0;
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
    const layout = layOutScene(project);
    this.loaded = { meaning, ground, layout, pose: createPoser(project, layout) };
    ground.project = project;
    if (!kept) this.restart();
    return { diagnostics, outcome: kept ? 'kept' : 'restarted' };
  }

  restart(seed?: number): void {
    const world = new PlanningWorld(this.stage.ground, { seed, job: this.job });
    world.pinnedLevel = this.pinnedLevelFor(world);
    this.branches = [];
    this.open('Main run', world);
    this.observe();
  }

  /** Without a reading, the last one counts again. */
  observe(reading = this.reading): void {
    this.reading = reading;
    this.world.observe(reading ?? UNSEEN);
  }

  /** Opens a branch that starts with the dictated turns, and stays pinned at `thenLevel`. It replaces one of the same name. */
  playScript(name: string, turns: ScriptTurn[], thenLevel = turns.at(-1)?.level ?? 1): void {
    const world = new PlanningWorld(this.stage.ground, { seed: this.world.seed, job: this.job });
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
    this.branch = this.branches.find((branch) => branch.id === id) ?? this.branch;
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
    return this.stage.pose(level.snapshot(state));
  }

  shotOf({ id: turnId, level, start, end }: Turn): Shot {
    const [from, to] = [this.frameAt({ turnId, side: 'before' }), this.frameAt({ turnId, side: 'after' })];
    return { turnId, level, start, end, from, to };
  }

  private open(name: string, world: PlanningWorld): void {
    const id = Math.max(0, ...this.branches.map((branch) => branch.id + 1));
    this.branch = { id, name, world };
    this.branches = [...this.branches.filter((branch) => branch.name !== name), this.branch];
  }

  private pinnedLevelFor({ ground }: PlanningWorld): number | undefined {
    const pinned = this.branches.at(0)?.world.pinnedLevel;
    return pinned && Math.min(pinned, ground.levels.length);
  }
}

/** All that decides how a project runs: its models and its settings, less those that only show it or steer the level. */
function meaningOf({ levels, settings }: Project): string {
  const { scene, phrases, name, description, observer, levels: _, ...rules } = settings;
  return JSON.stringify([levels.map(({ observability, ...level }) => level), rules]);
}
