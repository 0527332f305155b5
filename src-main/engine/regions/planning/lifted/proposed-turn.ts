import { callText } from '../../../pddl/model';
import type { TurnEdit } from '../site/site-simulation';
import type { SiteTurn, TurnAction } from '../site/site-turn';
import { WORLD_AGENT } from '../site/views';
import { LiftedTurn, once } from './lifted-turn';
import type { Act } from './model/entries';
import type { Simulator } from './simulator';

/** The next turn of a simulator, which has not run yet. Its outcome is found by running it on a fork. */
export class LiftedProposal extends LiftedTurn {
  /** Runs the turn on the simulator that it was proposed for. */
  readonly take: (simulator: Simulator) => void;
  private readonly forced: readonly TurnAction[];

  constructor(
    head: Pick<SiteTurn, 'id' | 'number' | 'level' | 'start' | 'end' | 'observability'>,
    simulator: Simulator,
    /** The finest turn before which an errand turn ends. It is absent for a finest turn. */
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
      // The log orders acts by their agents, but dictated acts may come in any order.
      acts: () => (edit.actions ? preview().acts(from, from + 1) : acts),
      errands: errandsTo === undefined ? undefined : () => preview().errands(from, errandsTo),
    });
    this.take = take;
    this.forced = edit.told;
  }

  /** The calls as they were forced. An errand turn's own actions may show a forced step as a trip. */
  override get told(): readonly TurnAction[] | undefined {
    if (this.forced.length === 0) return undefined;
    return this.forced.map((call) => this.actions.find((each) => callText(each) === callText(call)) ?? call);
  }
}

/** Returns the acts of the next finest turn. The simulator works out the agents of dictated calls itself. */
function firstActs(simulator: Simulator, { actions, told, resting }: TurnEdit, denials: number): Act[] {
  const forced = new Set(told.map(callText));
  const acts =
    actions?.map((call): Act => ({ agent: WORLD_AGENT, call })) ??
    simulator.propose(forced.size + resting.length + denials > 0 ? { forced: told, resting, denials } : undefined);
  return forced.size === 0 ? acts : acts.map((act) => ({ ...act, told: forced.has(callText(act.call)) }));
}

/**
 * Runs an errand turn. Forced or dictated calls happen in its first finest turn, and after dictated ones everybody
 * idles.
 */
function runErrands(simulator: Simulator, to: number, edit: TurnEdit, denials: number): void {
  if (edit.resting.length > 0) simulator.rest(edit.resting, to);
  if (edit.actions || edit.told.length > 0 || denials > 0) simulator.step(firstActs(simulator, edit, denials));
  while (edit.actions && simulator.turn < to) simulator.step([]);
  simulator.runTo(to);
}
