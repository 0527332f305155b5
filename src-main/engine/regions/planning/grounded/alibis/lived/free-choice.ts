import type { Random } from '../../../../../base/random';
import type { GroundAction, State } from '../../../../../task/task';
import { GroundIntent } from '../../choosing/intent';
import { chooseTurn } from '../../choosing/turn-choice';
import type { LevelState } from '../../history/level-state';
import { interfere } from '../../level/footprint';
import type { Refiner } from '../refiner/refiner';
import type { SearchScope } from '../search/alibi-search';
import type { Agenda, AgendaPlanner, Commitment, NextStep } from './agenda';

/** Makes the agents' free choices within one lived turn, and decides which to withdraw when they block a commitment. */
export class FreeChoice {
  private readonly intent = new GroundIntent();

  constructor(
    private readonly refiner: Refiner,
    private readonly planner: AgendaPlanner,
    private readonly scope: SearchScope,
    private readonly random: Random,
  ) {}

  /** Returns what the agents without a due step would do now, limited to the actions that the alibi may contain. */
  choose(
    { levelState, agenda }: { levelState: LevelState; agenda: Agenda },
    state: State,
    time: number,
    next: ReadonlyMap<number, NextStep>,
    forced: readonly GroundAction[],
    resting: readonly number[],
  ): GroundAction[] {
    const { link, rules, idleActions, separate, project } = this.refiner;
    const { fineLife: life } = rules;
    const { lanes } = link.fine;
    const { absent, busyUntil } = levelState;
    const owed = new Set([...next.values()].flatMap(({ step, isReady }) => (isReady ? step : [])));
    for (const { action, isBegun } of agenda.commitments)
      for (const each of action && !isBegun ? link.counterparts.of(action) : [])
        if (!idleActions.has(each)) owed.add(each);
    const idle = [...project.settings.controlled];
    for (const lane of resting) idle.push(lanes.names[lane]);
    for (const [agent, until] of busyUntil) if (until > time) idle.push(agent);
    const barred = absent.size > 0 ? lanes.actionsNaming(absent) : undefined;
    const turn = chooseTurn(link.fine, state, this.random, idle, {
      forced,
      barred,
      idleWeight: life.habits.idleWeight,
      weights: idleActions.weights,
      weightOf: (action) => (idleActions.has(action) || owed.has(action) ? life.weightOf(action, state) : 0),
      steering: this.intent.steering({ life, state, time, absent, barred }),
    });
    // An agent waits if its goal calls for an action that the coarser level would notice and did not report.
    const unnoticed = separate.draft(state, link.projector.project(state), this.scope);
    const isForced = new Set(forced);
    return turn.filter(
      (action) =>
        !isForced.has(action) && (owed.has(action) || (idleActions.has(action) && unnoticed.tryOut([action]))),
    );
  }

  /**
   * Withdraws some chosen actions: those that concern the unmet commitments, or else any commitment, or else all of
   * them.
   */
  vetoed(chosen: GroundAction[], unmet: readonly Commitment[], { commitments }: Agenda): GroundAction[] {
    const asBefore = commitments.filter(({ action }) => unmet.some((each) => each.action === action));
    const tries = [
      () => this.clearOf(chosen, [...unmet, ...asBefore]),
      () => chosen.filter((action) => this.refiner.idleActions.has(action)),
      () => this.clearOf(chosen, commitments),
    ];
    for (const attempt of tries) {
      const fewer = attempt();
      if (fewer.length < chosen.length) return fewer;
    }
    return [];
  }

  /** Keeps the actions whose agents have no part in the commitments and that interfere with none of their steps. */
  clearOf(actions: readonly GroundAction[], commitments: readonly Commitment[]): GroundAction[] {
    const { lanes, footprints } = this.refiner.link.fine;
    const involved = new Set(commitments.flatMap((each) => this.planner.lanesOf(each)));
    const steps = commitments.flatMap((each) => each.steps);
    return actions.filter(
      (action) =>
        !involved.has(lanes.ofAction[action.index]) &&
        !steps.some((step) => interfere(footprints.of(step), footprints.of(action))),
    );
  }
}
