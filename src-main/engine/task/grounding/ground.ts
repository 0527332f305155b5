import { type Job, UNWATCHED } from '../../base/job';
import { type Call, type Condition, type Domain, type Problem, TOTAL_COST } from '../../pddl/model';
import { substituteCondition } from '../../pddl/substitute';
import { evaluate, writeNumber } from '../numbers';
import { factWords, type GroundCondition, setFact, type Task } from '../task';
import { deriveFacts } from '../transition';
import { ActionBuilder, undecided } from './action-builder';
import { ActionCosts } from './action-costs';
import { GroundingContext, NO_SCOPE } from './context';
import { patternsOf, type SlotFormula, type SlotPattern } from './formula';
import { Instantiator } from './instantiator';
import { explore } from './reachability';
import { ALWAYS, CHANGING, NEVER, type Relation } from './relation';
import { RuleCollector } from './rule-collector';
import { type ActionSchema, actionSchema, type GroundingSchema, numericParts, ruleSchema, stratify } from './schemas';

export interface GroundOptions {
  job?: Job;
  /** Basic facts and numbers that something other than the domain's actions may set or clear. */
  outside?: { facts: readonly Call[]; numbers: readonly Call[] };
  /** Further conditions without free variables, to be found in `Task.conditions`. */
  conditions?: readonly Condition[];
  /** The most ground actions, effects and rules. Each takes about 600 bytes. */
  maxSize?: number;
}

export const DEFAULT_MAX_SIZE = 1_500_000;

/**
 * Grounds a problem, keeping every action and fact that relaxed reachability allows. Throws a `LimitError` if the job
 * is stopped or the task is too large.
 */
export function ground(domain: Domain, problem: Problem, options: GroundOptions = {}): Task {
  const grounding = new Grounding(domain, problem, options);
  grounding.loadFirstState();
  grounding.admitOutsideChanges();
  grounding.findReachable();
  grounding.settleStaticDerivedFacts();
  return grounding.instantiate();
}

/** The rows of some relations, sorted by whether they get a place in the state. */
interface Layout {
  changing: Call[];
  fixed: Call[];
}

class Grounding {
  private readonly universe: GroundingContext;
  private readonly instantiator: Instantiator;
  private readonly actions: ActionSchema[];
  private readonly strata: GroundingSchema[][];
  private readonly derived: Set<Relation>;
  private readonly goal: SlotFormula;
  /** The option `conditions`. */
  private readonly extras: SlotFormula[];
  private readonly firstFacts: SlotPattern[];

  constructor(
    domain: Domain,
    private readonly problem: Problem,
    private readonly options: GroundOptions,
  ) {
    const universe = new GroundingContext(
      domain,
      problem,
      options.job ?? UNWATCHED,
      options.maxSize ?? DEFAULT_MAX_SIZE,
    );
    this.universe = universe;
    this.instantiator = new Instantiator(universe);
    this.actions = domain.actions.map((action) => actionSchema(universe, action));
    this.strata = stratify(domain.rules.map((rule) => ruleSchema(universe, rule)));
    this.derived = new Set(this.strata.flat().map((rule) => rule.adds[0].relation));
    this.goal = universe.formula(problem.goal, NO_SCOPE);
    this.extras = (options.conditions ?? []).map((condition) => universe.formula(condition, NO_SCOPE));
    this.firstFacts = problem.facts.map((fact) => universe.atom(fact, NO_SCOPE));
  }

  loadFirstState(): void {
    const { universe } = this;
    for (const { relation, slots } of this.firstFacts) {
      if (!this.derived.has(relation)) relation.add(universe.values, slots, ALWAYS);
    }
    for (const { fluent, value } of [{ fluent: { name: TOTAL_COST, terms: [] }, value: 0 }, ...this.problem.values]) {
      const { relation, slots } = universe.fluent(fluent, NO_SCOPE);
      const values = universe.firstValues.get(relation) ?? [];
      values[relation.add(universe.values, slots, ALWAYS)] = value;
      universe.firstValues.set(relation, values);
    }
  }

  admitOutsideChanges(): void {
    const { universe } = this;
    const { facts = [], numbers = [] } = this.options.outside ?? {};
    const patterns = [
      ...facts.map((fact) => universe.atom(fact, NO_SCOPE)).filter(({ relation }) => !this.derived.has(relation)),
      ...numbers.map((number) => universe.fluent(number, NO_SCOPE)),
    ];
    for (const { relation, slots } of patterns) {
      relation.isStatic = false;
      relation.codes[relation.add(universe.values, slots, CHANGING)] = CHANGING;
    }
  }

  findReachable(): void {
    explore(this.universe, this.schemas(), this.instantiator.passes);
  }

  /** Evaluates, once and for all, the derived predicates that depend on nothing that changes. */
  settleStaticDerivedFacts(): void {
    const { values } = this.universe;
    const settled = staticDerivedPredicates(this.strata.flat());
    for (const relation of settled) relation.codes.fill(NEVER);
    for (const stratum of this.strata) {
      const rules = stratum.filter((rule) => settled.has(rule.adds[0].relation));
      for (let changed = rules.length > 0; changed; ) {
        changed = false;
        for (const { instances, slots, adds, conditions } of rules) {
          for (let row = 0; row < instances.size; row++) {
            this.universe.tick();
            instances.load(row, values, slots);
            if (this.instantiator.code(adds[0]) === ALWAYS || !conditions.every(this.instantiator.passes)) continue;
            adds[0].relation.codes[adds[0].relation.find(values, adds[0].slots)] = ALWAYS;
            changed = true;
          }
        }
      }
    }
  }

  instantiate(): Task {
    const { universe, instantiator } = this;
    const pricing = new ActionCosts(universe, instantiator, this.problem.metric, this.actions, this.patternsRead());
    const facts: Layout = { changing: [], fixed: [] };
    for (const relation of universe.predicates.values()) if (!this.derived.has(relation)) this.layOut(relation, facts);
    const basicFactCount = facts.changing.length;
    for (const relation of this.derived) this.layOut(relation, facts);
    const declaredFactCount = facts.changing.length;
    const numbers: Layout = { changing: [], fixed: [] };
    for (const relation of universe.functions.values()) this.layOut(relation, numbers);

    const book = new RuleCollector(facts.changing);
    for (const stratum of this.strata) this.instantiateRules(stratum, book);
    book.openStratum();
    const builder = new ActionBuilder(universe, instantiator, book, pricing);
    for (const action of this.actions) builder.add(action);
    const groundAll = (formulas: SlotFormula[]): GroundCondition | undefined =>
      book.condition(instantiator.draft(formulas));
    const goal = groundAll([this.goal]);
    const conditions = this.extras.map((formula) => groundAll([formula]));
    const words = factWords({ facts: facts.changing }) + 2 * numbers.changing.length;
    const task: Task = {
      facts: facts.changing,
      basicFactCount,
      declaredFactCount,
      staticFacts: facts.fixed,
      numbers: numbers.changing,
      staticNumbers: numbers.fixed.filter((fluent) => fluent.name !== TOTAL_COST).map((it) => this.firstValueOf(it)),
      actions: builder.actions,
      strata: book.strata,
      words,
      initial: new Int32Array(words),
      goal,
      impossibleGoals: goal ? [] : this.impossibleParts(this.problem.goal),
      conditions,
      metric: undefined,
    };
    this.fillFirstState(task);
    task.metric = pricing.metric((expression) => evaluate(task, task.initial, expression));
    return task;
  }

  /** The conjuncts that can never hold. For a `forall`, those of its instances. */
  private impossibleParts(condition: Condition): Condition[] {
    const { universe, instantiator } = this;
    const canHold = (part: Condition): boolean => instantiator.draft([universe.formula(part, NO_SCOPE)]) !== undefined;
    universe.tick();
    if (canHold(condition)) return [];
    if (condition.kind === 'and') return condition.parts.flatMap((part) => this.impossibleParts(part));
    if (condition.kind === 'imply') return this.impossibleParts(condition.conclusion);
    if (condition.kind !== 'forall') return [condition];
    const [first, ...variables] = condition.variables;
    if (!first) return this.impossibleParts(condition.condition);
    return universe.declare([first], NO_SCOPE).variables[0].objects.flatMap((object) => {
      const binding = new Map([[first.name, universe.objects[object]]]);
      return this.impossibleParts(substituteCondition({ ...condition, variables }, binding));
    });
  }

  private schemas(): GroundingSchema[] {
    return [...this.strata.flat(), ...this.actions.flatMap((action) => [action, ...action.nested])];
  }

  /** What any condition reads. */
  private patternsRead(): SlotPattern[] {
    const guards = this.actions
      .flatMap((action) => numericParts(action.numeric))
      .flatMap((part) => (part.kind === 'nested' && part.condition ? [part.condition] : []));
    const conditions = this.schemas().flatMap((schema) => schema.conditions);
    return [...conditions, ...guards, this.goal, ...this.extras].flatMap(patternsOf);
  }

  private layOut(relation: Relation, layout: Layout): void {
    const rows = relation.sortedRows(this.universe.objects.length);
    for (let i = 0; i < rows.length; i++) {
      this.universe.tick();
      const row = rows[i];
      const code = relation.codes[row];
      if (code === ALWAYS) layout.fixed.push(this.universe.callOf(relation, row));
      else if (code === CHANGING) relation.codes[row] = layout.changing.push(this.universe.callOf(relation, row)) - 1;
    }
  }

  private instantiateRules(stratum: GroundingSchema[], book: RuleCollector): void {
    book.openStratum();
    for (const rule of stratum) {
      const conditions = undecided(rule);
      for (let row = 0; row < rule.instances.size; row++) {
        this.universe.tick();
        rule.instances.load(row, this.universe.values, rule.slots);
        const head = this.instantiator.code(rule.adds[0]);
        const body = head >= 0 ? this.instantiator.draft(conditions) : undefined;
        if (body) book.addRules(head, body);
        if (body) this.universe.grow(rule.title, body.options.length / 4);
      }
    }
  }

  private firstValueOf(fluent: Call): { fluent: Call; value: number } {
    const { relation, slots } = this.universe.fluent(fluent, NO_SCOPE);
    return { fluent, value: this.universe.firstValue(relation, relation.find(this.universe.values, slots)) };
  }

  private fillFirstState(task: Task): void {
    for (const pattern of this.firstFacts) {
      const fact = pattern.relation.isStatic ? ALWAYS : this.instantiator.code(pattern);
      if (fact >= 0) setFact(task.initial, fact, true);
    }
    task.numbers.forEach((fluent, index) => {
      writeNumber(task, task.initial, index, this.firstValueOf(fluent).value);
    });
    deriveFacts(task, task.initial);
  }
}

function staticDerivedPredicates(rules: readonly GroundingSchema[]): Set<Relation> {
  const settled = new Set(rules.map((rule) => rule.adds[0].relation));
  const isFixed = ({ relation }: SlotPattern): boolean => relation.isStatic || settled.has(relation);
  for (let size = -1; size !== settled.size; ) {
    size = settled.size;
    for (const rule of rules) {
      if (!rule.conditions.flatMap(patternsOf).every(isFixed)) settled.delete(rule.adds[0].relation);
    }
  }
  return settled;
}
