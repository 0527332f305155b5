import type { Job } from '../../../jobs/job';
import type { Project } from '../../../project/project';
import type { BranchSummary } from '../../directing-views';
import { Refusal } from '../../refusal';
import { PlanningWorld } from '../planning-world';
import type { SavedRun } from '../saving/format';
import { restoreRun } from '../saving/restore';
import { saveRun } from '../saving/save';

const MAIN = 'Main run';

interface Branch {
  id: number;
  name: string;
  /** After an edit it stays saved until it is needed, so that typing costs nothing and a passing typo loses nothing. */
  run: PlanningWorld | SavedRun;
  /** It holds a designer's work, which nothing but a deletion throws away. */
  isDirected: boolean;
  notes: string[];
}

/** The runs of one project. The first is the main run. */
export class Branches {
  private all: Branch[] = [];
  private shown: { branch: Branch; world: PlanningWorld } | undefined;

  constructor(private readonly job: Job) {}

  get world(): PlanningWorld {
    if (!this.shown) throw new Error('no world is loaded');
    return this.shown.world;
  }

  get shownId(): number {
    return this.shown?.branch.id ?? 0;
  }

  get mainPin(): number | undefined {
    return this.all.at(0)?.run.pinnedLevel;
  }

  get summaries(): BranchSummary[] {
    return this.all.map(({ id, name, run, notes }) => ({
      id,
      name,
      notes,
      isDormant: !(run instanceof PlanningWorld),
    }));
  }

  markDirected(): void {
    if (this.shown) this.shown.branch.isDirected = true;
  }

  /** Shows a new main run, and keeps the directed ones beside it. */
  restart(world: PlanningWorld, cause: 'edit' | 'restart'): void {
    const kept = this.all.filter(({ isDirected }) => isDirected);
    for (const branch of kept) {
      if (branch === this.all[0]) branch.name = this.freeName(`Before the ${cause}`);
      if (cause === 'edit' && branch.run instanceof PlanningWorld) branch.run = saveRun(branch.run);
    }
    this.all = kept;
    this.all.unshift(this.show(MAIN, world));
  }

  /** For an edit after which the project runs as it did. */
  adopt(project: Project): void {
    for (const { run } of this.all) if (run instanceof PlanningWorld) run.ground.project = project;
  }

  /** Shows another run. It replaces one of the same name, unless that was directed. */
  open(name: string, world: PlanningWorld, notes: string[] = []): void {
    this.all = this.all.filter((branch, index) => index === 0 || branch.isDirected || branch.name !== name);
    this.all.push(Object.assign(this.show(this.freeName(name), world), { notes }));
  }

  switchTo(id: number): void {
    const world = this.worldOf(id);
    this.shown = { branch: this.find(id), world };
  }

  worldOf(id: number): PlanningWorld {
    const branch = this.find(id);
    if (branch.run instanceof PlanningWorld) return branch.run;
    const { world, notes } = restoreRun(this.world.project, branch.run, this.job);
    Object.assign(branch, { run: world, notes });
    return world;
  }

  remove(id: number): void {
    const branch = this.find(id);
    if (branch === this.all[0]) throw new Refusal('the main run can be restarted, but not deleted');
    if (branch === this.shown?.branch) this.switchTo(this.all[0].id);
    this.all = this.all.filter((other) => other !== branch);
  }

  private find(id: number): Branch {
    const branch = this.all.find((each) => each.id === id);
    if (!branch) throw new Refusal('that branch no longer exists');
    return branch;
  }

  private show(name: string, world: PlanningWorld): Branch {
    const id = Math.max(0, ...this.all.map((branch) => branch.id + 1));
    this.shown = { branch: { id, name, run: world, isDirected: false, notes: [] }, world };
    return this.shown.branch;
  }

  private freeName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.all.some((branch) => branch.name === name); number++) name = `${wanted} (${number})`;
    return name;
  }
}
