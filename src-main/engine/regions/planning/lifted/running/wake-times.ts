import { isWithinHours, roundedTime, timeAtHour, timeOfDay } from '../../../../project/clock';
import { OWN, type RoleData } from '../agents/agent';
import type { Waiting } from '../agents/waiting';
import type { Machine } from '../machine/machine';
import { atomsIn, type LiftedFormula, numbersIn } from '../model/formula';
import { type LiftedModel, NEVER } from '../model/model';

/**
 * The turns at which the passing of time alone can change what an agent does: where the hours of a goal begin or end,
 * and where the clock passes a constant that a condition compares it with.
 */
export class WakeTimes {
  /** The next such turn. */
  next = 0;
  /** Whether any condition or effect reads the clock. */
  readsClock = false;
  /** True if some condition compares the clock with something other than a constant. Then every turn is such a turn. */
  private isAlways = false;
  private readonly hours = new Set<number>();
  private readonly seconds = new Set<number>();

  constructor(
    private readonly machine: Machine,
    private readonly roleDataList: readonly RoleData[],
    private readonly waiting: Waiting,
  ) {
    const { schemas, goals, rules, project, clocks } = machine.model;
    const written = goals.slice(0, project.life.goals.length);
    for (const { hours = [] } of written) for (const hour of hours) this.hours.add(hour);
    const effects = [...schemas, ...rules].flatMap((each) => each.effects);
    const formulas = [
      ...schemas.flatMap(({ precondition, weights }) => [precondition, ...weights.map(({ when }) => when)]),
      ...written.flatMap(({ when, formula }) => [when, formula]),
      ...rules.map(({ when }) => when),
      ...effects.map(({ condition }) => condition),
      ...machine.model.vocabulary.strata.flatMap((stratum) => stratum.rules.map(({ body }) => body)),
    ];
    for (const formula of formulas) this.watch(formula);
    this.readsClock ||= effects.some(
      ({ amount }) => amount && numbersIn(amount).some(({ layout }) => clocks.includes(layout)),
    );
  }

  /** Takes note of how a formula reads the clock. */
  watch(formula: LiftedFormula): void {
    const { clocks } = this.machine.model;
    if (!atomsIn(formula).some(({ layout }) => clocks.includes(layout))) return;
    this.readsClock = true;
    this.next = 0;
    if ('parts' in formula) for (const part of formula.parts) this.watch(part);
    else if (formula.kind === 'exists') this.watch(formula.body);
    else if (formula.kind === 'compare') {
      const [clock, other] =
        formula.left.kind === 'constant' ? [formula.right, formula.left] : [formula.left, formula.right];
      if (clock.kind !== 'number' || other.kind !== 'constant') this.isAlways = true;
      else if (clock.layout === clocks[0]) this.seconds.add(other.value);
      else this.hours.add(other.value).add(0);
    }
  }

  /** Switches goals on and off for a turn at or after `next`, and wakes the agents that this affects. */
  enter(turn: number): void {
    const { machine, waiting } = this;
    for (const roleData of this.changeGoals(turn)) for (const agent of roleData.agents) waiting.wake(agent, 1 << OWN);
    if (this.readsClock) for (const { index } of machine.model.clocks) waiting.announce(index, 0, -1);
    this.next = this.isAlways ? turn + 1 : this.firstAfter(machine.model, turn);
  }

  /** Sets each role's active goals, and returns the roles for which they have changed. */
  changeGoals(turn: number): RoleData[] {
    const { model } = this.machine;
    const hour = timeOfDay(model.timeAt(turn), model.project.settings.clock);
    return this.roleDataList.filter((roleData) => {
      const before = roleData.activeGoals;
      roleData.activeGoals = roleData.goals.filter(({ goal }) => !goal.hours || isWithinHours(goal.hours, hour));
      return (
        before.length !== roleData.activeGoals.length || before.some((code, at) => code !== roleData.activeGoals[at])
      );
    });
  }

  private firstAfter(model: LiftedModel, turn: number): number {
    const { clock } = model.project.settings;
    const day = clock?.daySeconds ?? 86_400;
    const now = model.timeAt(turn);
    const today = [...this.hours].map((hour) => {
      const first = timeAtHour(hour, clock);
      return first + Math.floor(roundedTime((now - first) / day)) * day;
    });
    let next = NEVER;
    for (const time of [...this.seconds, ...today, ...today.map((each) => each + day)]) {
      // A strict comparison only changes in the turn after the one that starts at its constant.
      const first = model.turnAt(time);
      const candidate = first === turn && this.readsClock ? first + 1 : first;
      if (candidate > turn && candidate < next) next = candidate;
    }
    return next;
  }
}
