import { type Call, callFromText, callText } from '../../../pddl/model';
import type { TurnEdit } from '../site/site-simulation';
import type { SiteTurn, TurnAction } from '../site/site-turn';
import { WORLD_AGENT } from '../site/views';
import { LiftedTurn, once } from './lifted-turn';
import type { Act } from './model/entries';
import type { Simulator } from './simulator';

/** How a turn runs: with everybody in the open, with trips going on beside a focus, or as a whole errand turn. */
export type TurnKind =
  { kind: 'finest' | 'focused' } | { kind: 'errands' /** The finest turn before which it ends. */; to: number };

/** The next turn of a simulator, which has not run yet. Its outcome is found by running it on a fork. */
export class LiftedProposal extends LiftedTurn {
  /** Runs what is decided about the turn on the simulator that it was proposed for. `runTo` then runs any rest of it. */
  readonly take: (simulator: Simulator) => void;
  /** Whether all of its actions were given. */
  readonly isDictated: boolean;
  private readonly forced: readonly TurnAction[];

  constructor(
    head: Pick<SiteTurn, 'id' | 'number' | 'level' | 'start' | 'end' | 'observability' | 'isFocused'>,
    simulator: Simulator,
    how: TurnKind,
    edit: TurnEdit,
    denials: number,
  ) {
    const from = simulator.turn;
    const isErrands = how.kind === 'errands';
    const to = isErrands ? how.to : from + 1;
    const order = { forced: edit.told, resting: edit.resting, denials };
    // An order ends trips. That is done at once, so that it does not matter whether anybody looks at the turn.
    const isChosenNow = !isErrands || edit.told.length + edit.resting.length + denials > 0;
    const acts = edit.actions ? dictatedActs(edit.actions, edit.told) : isChosenNow ? simulator.propose(order) : [];
    const take = (run: Simulator): void => {
      run.decide();
      if (isErrands && edit.resting.length > 0) run.rest(edit.resting, to);
      if (edit.actions || how.kind === 'finest') run.step(acts);
      else if (!isErrands || edit.told.length > 0 || denials > 0) run.stepAround(order);
      // After dictated calls, everybody idles for the rest of an errand turn.
      while (edit.actions && run.turn < to) run.step([]);
    };
    const preview = once(() => {
      const fork = simulator.fork();
      take(fork);
      fork.runTo(to);
      return fork;
    });
    super(head, {
      simulator: preview,
      before: { turn: from },
      after: isErrands ? { turn: to } : { turn: to, changes: 0 },
      // The log orders acts by their agents, but dictated acts may come in any order.
      acts: () =>
        edit.actions ? [...preview().acts(from, from + 1), ...requestedBy(preview())] : isErrands ? [] : acts,
      errands: isErrands ? () => preview().errands(from, to) : undefined,
    });
    this.take = take;
    this.isDictated = edit.actions !== undefined;
    this.forced = edit.told;
  }

  /** The calls as they were forced. An errand turn's own actions may show a forced step as a trip. */
  override get told(): readonly TurnAction[] | undefined {
    if (this.forced.length === 0) return undefined;
    return this.forced.map((call) => this.actions.find((each) => callText(each) === callText(call)) ?? call);
  }
}

/** Lists the calls that the latest turn handed to the game. They were chosen in it, though the log does not have them. */
function requestedBy({ control, time }: Simulator): Act[] {
  return control.handover
    .list()
    .flatMap(({ agent, action, since }) => (since === time ? { agent, call: callFromText(action) } : []));
}

/** The simulator works out the agents of dictated calls itself. */
function dictatedActs(actions: readonly Call[], told: readonly Call[]): Act[] {
  const forced = new Set(told.map(callText));
  return actions.map((call) => ({ agent: WORLD_AGENT, call, told: forced.has(callText(call)) }));
}
