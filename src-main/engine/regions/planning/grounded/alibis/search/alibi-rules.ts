import { log2 } from '../../../../../base/maths';
import { callFromText } from '../../../../../pddl/model';
import type { Project } from '../../../../../project/project';
import { Vocabulary } from '../../../../../project/vocabulary';
import type { GroundAction, State } from '../../../../../task/task';
import type { LevelLink } from '../../hierarchy/grounded-project';
import { casesOf } from '../../level/cases';
import { formulaHolds, type GroundFormula, junction, readByFormula } from '../../level/formula';
import { LevelLife } from '../../level/level-life';
import { canFire } from '../../level/upkeep';
import { type JointSteps, jointStepsFor } from './joint-steps';
import { LastingFacts } from './lasting-facts';
import type { Claim, KeptEvent } from './leg';

/**
 * The cost of a kept action that the coarser level never reported. It is high, so that a search uses one as a last
 * resort.
 */
const INVENTED_EVENT_COST = 10;
/** Each halving of an action's weight below 1 costs as much as one more step, up to this many. */
const MOST_HALVINGS = 20;

/**
 * A condition that no alibi may make true. It is one case of a `never` condition, or the trigger of a rule that the
 * coarser level would have noticed. If one case holds already, the other cases still apply.
 */
export interface Prohibition {
  text: string;
  /** The name of the rule, if this is a rule's trigger. */
  rule?: string;
  formula: GroundFormula;
  /** The same condition at the coarser level, if that level can state it. */
  coarseFormula: GroundFormula;
  /** For a rule that the coarser level cannot test, the names that it changes there. A turn may report such a change. */
  unseenWrites?: string[];
}

/** What the project demands of the alibis between two levels. */
export class AlibiRules {
  readonly coarseLife: LevelLife;
  readonly fineLife: LevelLife;
  /** The variables that a `never` condition reads. */
  readonly guarded: ReadonlySet<number>;
  readonly weightsVary: boolean;
  readonly prohibitions: readonly Prohibition[];
  private readonly controlled: ReadonlySet<string>;
  private readonly barred: ReadonlySet<string>;
  /** The names of the coarse actions that are kept events. */
  private readonly kept: ReadonlySet<string>;
  readonly prohibitionsByVariable = new Map<number, Prohibition[]>();
  /** A cache of the direct plans of each coarse action: its finer actions of the same name, then a macro's steps. */
  private readonly direct: ({ asEvent: GroundAction[][]; freely: GroundAction[][] } | undefined)[];
  private readonly eventNames: ReadonlySet<string>;
  private madeLasting: LastingFacts | undefined;
  private madeJointSteps: JointSteps | undefined;
  private fixedCosts: Float64Array | undefined;

  constructor(
    private readonly link: LevelLink,
    project: Project,
  ) {
    const { coarse, fine } = link;
    const { controlled, keep, notForAlibis } = project.settings;
    this.coarseLife = new LevelLife(coarse, project);
    this.fineLife = new LevelLife(fine, project);
    const coarseWords = new Vocabulary(coarse.level.domain, coarse.level.problem.objects);
    const forbidden = project.never
      .filter((condition) => this.fineLife.canState(condition))
      .flatMap((never) =>
        casesOf(never.condition, fine).map((condition) => ({
          text: never.text,
          formula: this.fineLife.formula({ ...never, condition }),
          coarseFormula: coarseWords.hasCondition(condition) && this.coarseLife.formula({ ...never, condition }),
        })),
      );
    this.prohibitions = [...forbidden, ...this.ruleTriggers(project)].filter(({ formula }) => formula !== false);
    for (const prohibition of this.prohibitions) {
      for (const variable of readByFormula(fine, prohibition.formula))
        if (this.prohibitionsByVariable.get(variable)?.push(prohibition) === undefined)
          this.prohibitionsByVariable.set(variable, [prohibition]);
    }
    this.guarded = new Set(this.prohibitionsByVariable.keys());
    this.direct = coarse.task.actions.map(() => undefined);
    this.controlled = new Set(controlled);
    this.barred = new Set(notForAlibis);
    this.kept = new Set(keep.filter((name) => coarse.declarationOf({ name, terms: [] })));
    this.eventNames = new Set([
      ...this.kept,
      ...notForAlibis.filter((name) => fine.declarationOf({ name, terms: [] })),
    ]);
    this.weightsVary = [...this.fineLife.habits.weights.values()].flat().some(({ when }) => when);
  }

  get lasting(): LastingFacts {
    this.madeLasting ??= new LastingFacts(this.link.fine.task);
    return this.madeLasting;
  }

  /** The sets of finer actions that may keep clear of the prohibitions only by sharing a turn. */
  get jointSteps(): JointSteps {
    this.madeJointSteps ??= jointStepsFor(
      this.link.fine,
      this.prohibitions.map(({ formula }) => formula),
    );
    return this.madeJointSteps;
  }

  prohibitionsReading(variable: number): readonly Prohibition[] {
    return this.prohibitionsByVariable.get(variable) ?? [];
  }

  /**
   * Returns the plans that need no search: each finer action of the same name and, unless `isEvent`, a macro's steps.
   */
  directPlans(action: GroundAction, isEvent: boolean): readonly GroundAction[][] {
    let known = this.direct[action.index];
    if (!known) {
      const asEvent = this.link.counterparts.of(action).map((counterpart) => [counterpart]);
      const steps = this.macroSteps(action);
      const freely = (steps ? [...asEvent, steps] : asEvent).filter(
        (plan) => !plan.some((step) => this.isReserved(step)),
      );
      known = { asEvent, freely };
      this.direct[action.index] = known;
    }
    return isEvent ? known.asEvent : known.freely;
  }

  /** Tells whether an alibi may contain the finer action only if the coarser level reported it. */
  isReserved(action: GroundAction): boolean {
    return this.barred.has(action.name) || this.controlled.has(this.link.fine.agentOf(action));
  }

  whyReserved(action: GroundAction): string | undefined {
    if (this.barred.has(action.name)) return `"${action.name}" is not for alibis`;
    const agent = this.link.fine.agentOf(action);
    return this.controlled.has(agent) ? `${agent} is controlled` : undefined;
  }

  /** Returns the controlled agents that the coarse turns neither name in an action nor change a fact about. */
  bystandersOf(turns: readonly Pick<Claim, 'actions' | 'before' | 'after'>[]): string[] {
    if (this.controlled.size === 0) return [];
    const calls = turns
      .filter(({ actions }) => actions.length > 0)
      .flatMap(({ actions, before, after }) => [
        ...actions,
        ...this.link.coarse.changes(before, after).map(({ text }) => callFromText(text)),
      ]);
    const named = new Set(calls.flatMap(({ terms }) => terms));
    return [...this.controlled].filter((agent) => !named.has(agent));
  }

  costOf(action: GroundAction, state: State): number {
    const halvings = Math.min(Math.max(-log2(this.fineLife.weightOf(action, state)), 0), MOST_HALVINGS);
    return (this.kept.has(action.name) ? INVENTED_EVENT_COST : 1) + Math.round(halvings);
  }

  /** Returns the cost of each finer action, based on its weight in the state where the search starts. */
  costsIn(state: State, among: readonly number[]): Float64Array {
    const { actions } = this.link.fine.task;
    if (!this.weightsVary) {
      this.fixedCosts ??= Float64Array.from(actions, (action) => this.costOf(action, state));
      return this.fixedCosts;
    }
    const costs = new Float64Array(actions.length).fill(1);
    for (const index of among) costs[index] = this.costOf(actions[index], state);
    return costs;
  }

  /** Returns the actions of a coarse turn that its alibi must contain: the kept, reserved and told ones. */
  eventsIn(actions: readonly GroundAction[], told: readonly GroundAction[] = []): KeptEvent[] {
    const { coarse, fine, counterparts } = this.link;
    const isEvent = (action: GroundAction): boolean =>
      this.eventNames.has(action.name) ||
      (this.controlled.size > 0 && this.controlled.has(coarse.agentOf(action))) ||
      (told.includes(action) && fine.declarationOf(action) !== undefined);
    const events: KeptEvent[] = [];
    for (const action of actions)
      if (isEvent(action)) events.push({ coarse: action, actions: counterparts.of(action) });
    return events;
  }

  /**
   * Returns the prohibitions that apply. Those that hold already, or that the coarser level itself broke, are left out.
   */
  prohibitionsFrom(start: State, coarseStates: readonly State[]): Prohibition[] {
    const { coarse, fine } = this.link;
    const isReported = (names: string[]): boolean => {
      const before = this.link.projector.project(start);
      const changes = coarseStates.flatMap((state) => coarse.changes(before, state));
      return changes.some(({ text }) => names.includes(callFromText(text).name));
    };
    return this.prohibitions.filter(
      ({ formula, coarseFormula, unseenWrites }) =>
        !formulaHolds(fine, start, formula) &&
        !(unseenWrites && isReported(unseenWrites)) &&
        !coarseStates.some((state) => formulaHolds(coarse, state, coarseFormula)),
    );
  }

  /**
   * Makes a prohibition of each untimed rule whose effect the coarser level would notice. That level tests the rule only
   * after its turn, or never if it has no words for the condition.
   */
  private ruleTriggers({ life }: Project): Prohibition[] {
    const { coarseLife, fineLife } = this;
    return life.rules.flatMap((rule) => {
      const { name, timing, when, effect } = rule;
      if (timing || !when || !canFire(fineLife, rule)) return [];
      const noticed = {
        ...effect,
        parts: effect.parts.filter(({ levels }) => levels.includes(coarseLife.level.number)),
      };
      const [coarseFormula, formula] = [coarseLife, fineLife].map((each) =>
        junction('and', [each.formula(when), each.whereChanging(noticed)]),
      );
      const written = noticed.parts.map(({ effect }) => (effect.kind === 'numeric' ? effect.fluent : effect.atom).name);
      const unseenWrites = canFire(coarseLife, rule) ? undefined : written;
      return [{ text: when.text, rule: name, formula, coarseFormula, unseenWrites }];
    });
  }

  private macroSteps({ name, terms }: GroundAction): GroundAction[] | undefined {
    const { coarse, fine } = this.link;
    const macro = coarse.level.macros.find((each) => each.name === name);
    if (!macro) return undefined;
    const steps = macro.steps.map((step) =>
      fine.findAction({
        name: step.name,
        terms: step.terms.map((term) => terms[macro.parameters.indexOf(term)] ?? term),
      }),
    );
    return steps.every((step) => step !== undefined) ? steps : undefined;
  }
}
