import { numberAt, setNumberAt } from '../../../../../task/numbers';
import { factWords, type GroundAction, holds, type State } from '../../../../../task/task';
import { satisfies } from '../../../../../task/transition';
import type { LevelLink } from '../../hierarchy/grounded-project';
import { type GroundFormula, junction } from '../../level/formula';
import type { Subtask } from '../../level/subtask';
import type { AlibiRules, Prohibition } from '../search/alibi-rules';
import { bindingIn, isInScope, type SearchScope } from '../search/alibi-search';
import type { AlibiCache, SearchControl } from './alibi-cache';

/** What one search within a group of agents must achieve. */
export interface GroupStep {
  /** The finer state to start from, and the coarse state that the result must agree with. */
  state: State;
  coarse: State;
  /** One of these actions must be in the plan, unless the list is empty. */
  events: readonly GroundAction[];
  alsoHolds: GroundFormula;
  /** Facts to make true. Those that are not part of the subtask are ignored. */
  wanted: readonly number[];
}

/** A few agents who search for a plan among their own actions, and see nothing of the rest of the site. */
export class AgentGroup {
  /**
   * Three numbers for each fact of the subtask that the coarser level has: its index, the coarse fact, and 1 if it may
   * be extra.
   */
  private readonly seenFacts: Int32Array;
  /** For each number of the subtask, the same number at the coarser level, or -1. */
  private readonly seenNumbers: Int32Array;
  /** The agents that its actions name. */
  private readonly named: string[];
  /** The prohibitions that the group's actions could break. */
  private readonly prohibitions: Prohibition[];
  /**
   * The ids of the cache queries that apply when no action is barred, keyed by the index of their one event, or by -1.
   */
  private readonly usualTerms = new Map<number, number>();

  constructor(
    private readonly link: LevelLink,
    private readonly rules: AlibiRules,
    readonly subtask: Subtask,
    private readonly cache: AlibiCache,
  ) {
    const { projector, fine, coarse } = link;
    const seen = (variable: number): number => (subtask.changeable.has(variable) ? projector.sameAs(variable) : -1);
    this.seenFacts = Int32Array.from(
      [...subtask.facts].flatMap((fact, place) =>
        seen(fact) < 0 ? [] : [place, seen(fact), Number(projector.mayBeExtra(seen(fact)))],
      ),
    );
    this.seenNumbers = subtask.numbers.map((number) =>
      Math.max(seen(fine.task.facts.length + number) - coarse.task.facts.length, -1),
    );
    this.prohibitions = [
      ...new Set([...subtask.changeable].flatMap((variable) => rules.prohibitionsReading(variable))),
    ];
    const terms = new Set<string>();
    for (const action of subtask.actions) for (const term of action.terms) terms.add(term);
    this.named = [...terms].filter((term) => fine.lanes.laneOf(term) >= 0);
  }

  /** Returns a plan that works as far as the group can see. The caller must still try it on the whole state. */
  propose(step: GroupStep, scope: SearchScope, maxStates: number, pace: SearchControl): GroundAction[] | undefined {
    const { actions } = this.subtask;
    const events =
      step.events.length > 1 ? step.events.filter((each) => this.mayHappen(each, step.state)) : step.events;
    if (events.length === 0 && step.events.length > 0) return undefined;
    const terms = this.termsOf(step, events, scope);
    if (terms === undefined) return undefined;
    this.ask(step);
    const answer = this.cache.answer(terms, maxStates, pace);
    if (!answer) return undefined;
    const plan: GroundAction[] = [];
    for (const at of answer) plan.push(at < actions.length ? actions[at] : events[at - actions.length]);
    return plan;
  }

  private ask({ state, coarse, wanted }: GroupStep): void {
    const { seenFacts, seenNumbers, link } = this;
    const { question, mustHoldAt, mustFailAt, boundsAt } = this.cache;
    for (let word = 0; word < boundsAt; word++) question[word] = 0;
    this.subtask.gather(state, question);
    for (let at = 0; at < seenFacts.length; at += 3) {
      const place = seenFacts[at];
      if (holds(coarse, seenFacts[at + 1])) question[mustHoldAt + (place >> 5)] |= 1 << (place & 31);
      else if (seenFacts[at + 2] === 0) question[mustFailAt + (place >> 5)] |= 1 << (place & 31);
    }
    for (const fact of wanted) {
      const place = this.subtask.placeOf(fact);
      if (place !== undefined) question[mustHoldAt + (place >> 5)] |= 1 << (place & 31);
    }
    for (let place = 0; place < seenNumbers.length; place++) {
      const number = seenNumbers[place];
      const said = number < 0 ? Number.NaN : numberAt(coarse, factWords(link.coarse.task) + 2 * number);
      const tolerance = number < 0 ? 0 : link.projector.toleranceOf(number);
      setNumberAt(question, boundsAt + 4 * place, said - tolerance);
      setNumberAt(question, boundsAt + 4 * place + 2, said + tolerance);
    }
  }

  private termsOf(step: GroupStep, events: readonly GroundAction[], scope: SearchScope): number | undefined {
    const { subtask, rules } = this;
    const prohibitions = bindingIn(scope, this.prohibitions);
    const isUsual =
      prohibitions.length === 0 &&
      step.alsoHolds === true &&
      events.length < 2 &&
      !rules.weightsVary &&
      !this.isNarrowedBy(scope);
    const key = events.length > 0 ? events[0].index : -1;
    const known = isUsual ? this.usualTerms.get(key) : undefined;
    if (known !== undefined) return known;
    const alsoHolds = subtask.formula(step.alsoHolds, step.state);
    if (alsoHolds === false) return undefined;
    const id = this.cache.idOf({
      costs: subtask.actions.map((action) =>
        isUsual || isInScope(action, scope) ? rules.costOf(action, step.state) : 0,
      ),
      events: events.map((event) => subtask.action(event)),
      alsoHolds,
      never: junction(
        'or',
        prohibitions.map(({ formula }) => subtask.formula(formula, step.state)),
      ),
    });
    if (isUsual) this.usualTerms.set(key, id);
    return id;
  }

  private isNarrowedBy({ banned, absent, bystanders }: SearchScope): boolean {
    return Boolean(banned?.size) || this.named.some((agent) => absent?.has(agent) || bystanders?.includes(agent));
  }

  /** Tells whether the facts hold that the action needs and that the group cannot change. */
  private mayHappen({ precondition }: GroundAction, state: State): boolean {
    const fixed = (facts: readonly number[]): number[] => facts.filter((fact) => !this.subtask.changeable.has(fact));
    const needs = { positive: fixed(precondition.positive), negative: fixed(precondition.negative), comparisons: [] };
    return satisfies(this.link.fine.task, state, needs);
  }
}
