import { Refusal } from '../base/refusal';
import { savedRunText } from '../world/saving/run-text';
import type { SavedRun } from '../world/saving/saved-run';
import { saveWorld } from '../world/saving/saving';
import type { KeptRuns } from './kept-runs';
import { Playhead } from './playback/playhead';
import type { BranchSummary } from './views';

const MAIN = 'Main run';

/** A run that is not open: as it was saved in this session, or as the text that an earlier session kept. */
export type DormantRun = SavedRun | string;

interface Branch {
  id: number;
  name: string;
  /** After an edit it stays saved until it is needed, so that typing costs nothing and a passing typo loses nothing. */
  run: Playhead | DormantRun;
  /** It holds a designer's work, which nothing but a deletion throws away. */
  isDirected: boolean;
  notes: string[];
}

/** All the runs, as plain data. */
export interface KeptBranches {
  all: (Branch & { run: DormantRun })[];
  shownIndex: number;
}

/** A saved run that has been opened under the project as it now is, and what could not be carried over. */
export interface Reopened {
  playhead: Playhead;
  notes: string[];
}

/** A main run that has been replaced. If it was directed, a branch holds its `copy`. */
export interface InterruptedRun {
  playhead: Playhead;
  copy?: Playhead | DormantRun;
}

/** The runs of one project, of which one is on show. The first is the main run. */
export class Branches {
  private all: Branch[] = [];
  private shown: { branch: Branch; playhead: Playhead } | undefined;

  constructor(private readonly reopen: (run: DormantRun) => Reopened) {}

  /** It is absent until the first run has started. */
  get playhead(): Playhead | undefined {
    return this.shown?.playhead;
  }

  get shownId(): number {
    return this.shown?.branch.id ?? 0;
  }

  /** The main run, unless that is dormant. */
  get main(): Playhead | undefined {
    const run = this.all.at(0)?.run;
    return run instanceof Playhead ? run : undefined;
  }

  /** The runs that are not dormant. */
  get awake(): Playhead[] {
    return this.all.flatMap(({ run }) => (run instanceof Playhead ? [run] : []));
  }

  get summaries(): BranchSummary[] {
    return this.all.map(({ id, name, run, notes }) => ({ id, name, notes, isDormant: !(run instanceof Playhead) }));
  }

  get kept(): KeptBranches {
    const all = this.all.map((branch) => ({ ...branch, run: savedRunOf(branch) }));
    return { all, shownIndex: all.findIndex(({ id }) => id === this.shownId) };
  }

  /** The directed runs, to be stored. A later session has its own main run, so this one takes another name. */
  get directed(): KeptRuns['branches'] {
    return this.all
      .filter(({ isDirected }) => isDirected)
      .map((branch) => {
        const run = branch.run instanceof Playhead ? branch.run.save() : branch.run;
        return {
          name: branch === this.all[0] ? this.freeName('Before closing') : branch.name,
          run: typeof run === 'string' ? run : savedRunText(run),
          isShown: branch.id === this.shownId,
        };
      });
  }

  /** Adds stored runs beside its own, and leaves them dormant. */
  restore(stored: KeptRuns['branches']): { names: string[]; shownId?: number } {
    const added = stored.map(({ name, run }) => {
      const branch = { id: this.freeId, name: this.freeName(name), run, isDirected: true, notes: [] };
      this.all.push(branch);
      return branch;
    });
    return { names: added.map(({ name }) => name), shownId: added.find((_, index) => stored[index].isShown)?.id };
  }

  /** Takes kept runs in place of its own. Where that fails, nothing has changed. */
  resume({ all, shownIndex }: KeptBranches): void {
    const branch = all[shownIndex];
    this.shown = { branch, playhead: this.wake(branch) };
    this.all = all;
  }

  /** Adds kept runs beside its own, and leaves them saved. Gives the id of the one that was on show. */
  setAside({ all, shownIndex }: KeptBranches): number {
    const ids = all.map((branch, index) => {
      const [id, name] = [this.freeId, this.freeName(index === 0 ? 'Before the fault' : branch.name)];
      this.all.push({ ...branch, id, name, isDirected: true });
      return id;
    });
    return ids[shownIndex];
  }

  idOf(playhead: Playhead): number | undefined {
    return this.all.find(({ run }) => run === playhead)?.id;
  }

  /** Puts another run into the branch of a game's run. Any but a game's counts as directed from then on. */
  replace(old: Playhead, name: string, { playhead, notes }: Reopened): void {
    const branch = this.all.find(({ run }) => run === old);
    if (!branch) return;
    branch.name = '';
    Object.assign(branch, { name: this.freeName(name), run: playhead, notes, isDirected: !playhead.game });
    if (this.shown?.branch === branch) this.shown = { branch, playhead };
  }

  markDirected(): void {
    if (this.shown) this.shown.branch.isDirected = true;
  }

  /**
   * Shows a new main run, and keeps the directed ones and those of games beside it. A game's run stays on show through
   * an edit. Gives the last main run, unless that was dormant.
   */
  restart(playhead: Playhead, cause: 'edit' | 'restart'): InterruptedRun | undefined {
    const {
      main,
      shown,
      all: [first],
    } = this;
    const kept = this.all.filter((branch) => branch.isDirected || isOfGame(branch));
    for (const branch of kept) {
      if (branch === this.all[0]) branch.name = this.freeName(`Before the ${cause}`);
      if (cause === 'edit' && !isOfGame(branch)) branch.run = savedRunOf(branch);
    }
    this.all = kept;
    this.all.unshift(this.show(MAIN, playhead, []));
    if (cause === 'edit' && shown?.playhead.game) this.shown = shown;
    return main && { playhead: main, copy: first.isDirected ? first.run : undefined };
  }

  /** Makes an interrupted run the main one again. Its copy goes, unless the designer has opened that since. */
  reinstate({ playhead, copy }: InterruptedRun): void {
    this.restart(playhead, 'restart');
    if (!copy) return;
    this.all = this.all.filter(({ run }) => run !== copy);
    this.markDirected();
  }

  /** Shows another run. It replaces one of the same name, unless that was directed. */
  open(name: string, playhead: Playhead, notes: string[]): void {
    this.all = this.all.filter(
      (branch, index) => index === 0 || branch.isDirected || isOfGame(branch) || branch.name !== name,
    );
    this.all.push(this.show(this.freeName(name), playhead, notes));
  }

  switchTo(id: number): void {
    const branch = this.find(id);
    this.shown = { branch, playhead: this.wake(branch) };
  }

  playheadOf(id: number): Playhead {
    return this.wake(this.find(id));
  }

  /** Where it was on show, the main run is shown instead. */
  remove(id: number): void {
    const branch = this.find(id);
    if (branch === this.all[0]) throw new Refusal('the main run can be restarted, but not deleted');
    if (branch === this.shown?.branch) this.switchTo(this.all[0].id);
    this.all = this.all.filter((other) => other !== branch);
  }

  private wake(branch: Branch): Playhead {
    if (branch.run instanceof Playhead) return branch.run;
    const { playhead, notes } = this.reopen(branch.run);
    branch.run = playhead;
    branch.notes = notes;
    return playhead;
  }

  private find(id: number): Branch {
    const branch = this.all.find((each) => each.id === id);
    if (!branch) throw new Refusal('that branch no longer exists');
    return branch;
  }

  private show(name: string, playhead: Playhead, notes: string[]): Branch {
    this.shown = { branch: { id: this.freeId, name, run: playhead, isDirected: false, notes }, playhead };
    return this.shown.branch;
  }

  private get freeId(): number {
    return Math.max(0, ...this.all.map((branch) => branch.id + 1));
  }

  private freeName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.all.some((branch) => branch.name === name); number++) name = `${wanted} (${number})`;
    return name;
  }
}

function isOfGame({ run }: Branch): boolean {
  return run instanceof Playhead && run.game !== undefined;
}

/** This runs while the designer plays or types, so it must be quick. */
function savedRunOf({ run }: Branch): DormantRun {
  return run instanceof Playhead ? saveWorld(run.world, { quick: true }) : run;
}
