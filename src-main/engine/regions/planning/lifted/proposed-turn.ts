import { callText } from '../../../pddl/model';
import type { TurnEdit } from '../site/site-simulation';
import type { SiteTurn, TurnAction } from '../site/site-turn';
import { WORLD_AGENT } from '../site/views';
import { LiftedTurn, once } from './lifted-turn';
import type { Act } from './model/entries';
import type { Simulator } from './simulator';

/** The next turn of a simulator, which has not run yet. What it leads to is found on a fork. */
export class LiftedProposal extends LiftedTurn {
  /** Runs it on the simulator that it was proposed for. */
  readonly take: (simulator: Simulator) => void;
  private readonly forced: readonly TurnAction[];

  constructor(
    head: Pick<SiteTurn, 'id' | 'number' | 'level' | 'start' | 'end' | 'observability'>,
    simulator: Simulator,
    /** The finest turn that an errand turn ends before. Absent for a finest turn. */
    errandsTo: number | undefined,
    edit: TurnEdit,
    denials: number,
  ) {
    const from = simulator.turn;
    const acts = errandsTo === undefined ? firstActs(simulator, edit, denials) : [];
    const take = (run: Simulator): void =>
      errandsTo === undefined ? run.step(acts) : runErrands(run, errandsTo, edit, denials);
    const preview = once(() => {
      const fork = simulator.fork();
      take(fork);
      return fork;
    });
    super(head, {
      simulator: preview,
      before: { turn: from },
      after: errandsTo === undefined ? { turn: from + 1, changes: 0 } : { turn: errandsTo },
      // The log has the acts in the order of their agents, which dictated ones need not come in.
      acts: () => (edit.actions ? preview().acts(from, from + 1) : acts),
      errands: errandsTo === undefined ? undefined : () => preview().errands(from, errandsTo),
    });
    this.take = take;
    this.forced = edit.told;
  }

  /** The calls as they were forced, since an errand turn may tell of a forced step as a trip. */
  override get told(): readonly TurnAction[] | undefined {
    if (this.forced.length === 0) return undefined;
    return this.forced.map((call) => this.actions.find((each) => callText(each) === callText(call)) ?? call);
  }
}

/** The acts of the next finest turn. The simulator finds the agents of dictated calls itself. */
function firstActs(simulator: Simulator, { actions, told, resting }: TurnEdit, denials: number): Act[] {
  const forced = new Set(told.map(callText));
  const acts =
    actions?.map((call): Act => ({ agent: WORLD_AGENT, call })) ??
    simulator.propose(forced.size + resting.length + denials > 0 ? { forced: told, resting, denials } : undefined);
  return forced.size === 0 ? acts : acts.map((act) => ({ ...act, told: forced.has(callText(act.call)) }));
}

/** What is forced or dictated happens in the first finest turn. After dictated actions everybody idles. */
function runErrands(simulator: Simulator, to: number, edit: TurnEdit, denials: number): void {
  if (edit.resting.length > 0) simulator.rest(edit.resting, to);
  if (edit.actions || edit.told.length > 0 || denials > 0) simulator.step(firstActs(simulator, edit, denials));
  while (edit.actions && simulator.turn < to) simulator.step([]);
  simulator.runTo(to);
}
