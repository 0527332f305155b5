import { type Job, LimitError, throwIfStopped } from '../../base/job';
import { OPPOSITE } from '../keywords';
import { type Call, type Condition, isVariable, type Term, type TypedName } from '../model';
import { type Binding, substituteCall, substituteCondition } from '../substitute';
import type { TypeHierarchy } from '../type-hierarchy';
import { conjuncts, freeVariables } from '../walk';
import { compare, evaluate } from './arithmetic';
import type { NamedState } from './named-state';

const STEPS_PER_POLL = 4096;

type Quantifier = Extract<Condition, { kind: 'exists' | 'forall' }>;

/** One search for bindings. */
interface Query {
  state: NamedState;
  /** Grows and shrinks as the search goes. */
  binding: Map<string, Term>;
  /** The objects that each variable to be bound may stand for. */
  ranges: Map<string, ReadonlySet<Term>>;
  wanted: readonly TypedName[];
  /** Returns true to end the search. */
  visit(binding: Binding): boolean;
}

function cached<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as V;
  };
}

function negation(condition: Condition): Condition {
  if (condition.kind === 'not') return condition.condition;
  if (condition.kind === 'or') return { kind: 'and', parts: condition.parts.map(negation) };
  if (condition.kind === 'imply') return { kind: 'and', parts: [condition.premise, negation(condition.conclusion)] };
  return { kind: 'not', condition };
}

/**
 * In PDDL, neither a comparison with an undefined number nor its negation holds. This rewrites each negated comparison
 * in terms of its opposite, so that `not` can then be read as plain failure.
 */
function twoValued(condition: Condition, isNegated = false): Condition {
  switch (condition.kind) {
    case 'compare': {
      if (!isNegated) return condition;
      const { comparator } = condition;
      const opposites = comparator === '=' ? (['<', '>'] as const) : [OPPOSITE[comparator]];
      return negation({ kind: 'or', parts: opposites.map((opposite) => ({ ...condition, comparator: opposite })) });
    }
    case 'not':
      return { kind: 'not', condition: twoValued(condition.condition, !isNegated) };
    case 'and':
    case 'or':
      return { ...condition, parts: condition.parts.map((part) => twoValued(part, isNegated)) };
    case 'imply':
      return {
        kind: 'imply',
        premise: twoValued(condition.premise, !isNegated),
        conclusion: twoValued(condition.conclusion, isNegated),
      };
    case 'exists':
    case 'forall':
      return { ...condition, condition: twoValued(condition.condition, isNegated) };
    default:
      return condition;
  }
}

/** Decides conditions, and finds the bindings that meet them by matching atoms against facts. */
export class Solver {
  private readonly ranges = new Map<string, Set<Term>>();
  private readonly free = cached(freeVariables);
  private readonly rewritten = cached((condition: Condition) => twoValued(condition));
  private readonly partsOf = cached(conjuncts);
  private readonly counterexample = cached((quantifier: Quantifier) => negation(quantifier.condition));
  private renamings = 0;
  private steps = 0;
  /** An `exists` with variables that no other has: a space cannot occur in a user's name. */
  private readonly renamedApart = cached(({ variables, condition }: Quantifier) => {
    const renamed = variables.map(({ name, types }) => ({ name: `${name} ${this.renamings++}`, types }));
    const names = new Map(variables.map(({ name }, index) => [name, renamed[index].name]));
    return { variables: renamed, condition: substituteCondition(condition, names) };
  });

  constructor(
    private readonly types: TypeHierarchy,
    private readonly objects: readonly TypedName[],
    private readonly job: Job,
  ) {}

  objectsOf(types: readonly string[]): ReadonlySet<Term> {
    const key = types.join(' ');
    const range = this.ranges.get(key) ?? new Set(this.types.namesOfType(this.objects, types));
    this.ranges.set(key, range);
    return range;
  }

  holds(state: NamedState, condition: Condition, binding: Binding): boolean {
    return this.test(state, this.rewritten(condition), binding);
  }

  /**
   * Calls `visit` for each binding of `variables` that satisfies `condition`, perhaps more than once, until it returns
   * true. Returns whether it did. The binding that `visit` gets is valid only during the call. If `outcome` is false,
   * it visits the bindings under which the condition fails instead.
   */
  solve(
    state: NamedState,
    variables: readonly TypedName[],
    condition: Condition,
    outer: Binding,
    visit: Query['visit'],
    outcome = true,
  ): boolean {
    const goal = this.rewritten(condition);
    return this.find(state, variables, outcome ? goal : negation(goal), outer, visit);
  }

  /** This and the methods below take conditions that `twoValued` has rewritten. */
  private test(state: NamedState, condition: Condition, binding: Binding): boolean {
    switch (condition.kind) {
      case 'atom':
        return state.has(substituteCall(condition.atom, binding));
      case 'equals':
        return (binding.get(condition.left) ?? condition.left) === (binding.get(condition.right) ?? condition.right);
      case 'compare':
        return compare(
          condition.comparator,
          evaluate(state, condition.left, binding),
          evaluate(state, condition.right, binding),
        );
      case 'not':
        return !this.test(state, condition.condition, binding);
      case 'and':
        return condition.parts.every((part) => this.test(state, part, binding));
      case 'or':
        return condition.parts.some((part) => this.test(state, part, binding));
      case 'imply':
        return !this.test(state, condition.premise, binding) || this.test(state, condition.conclusion, binding);
      case 'exists':
        return this.find(state, condition.variables, condition.condition, binding, () => true);
      case 'forall':
        return !this.find(state, condition.variables, this.counterexample(condition), binding, () => true);
    }
  }

  private find(
    state: NamedState,
    variables: readonly TypedName[],
    condition: Condition,
    outer: Binding,
    visit: Query['visit'],
  ): boolean {
    const binding = new Map(outer);
    for (const { name } of variables) binding.delete(name);
    const ranges = new Map(variables.map(({ name, types }) => [name, this.objectsOf(types)]));
    return this.search({ state, binding, ranges, wanted: variables, visit }, this.partsOf(condition));
  }

  private search(query: Query, goals: readonly Condition[]): boolean {
    if (++this.steps % STEPS_PER_POLL === 0) this.poll(query);
    const { state, binding, ranges } = query;
    const isOpen = (name: string): boolean => ranges.has(name) && !binding.has(name);
    const pending: Condition[] = [];
    for (const goal of goals) {
      if (this.free(goal).some(isOpen)) pending.push(goal);
      else if (!this.test(state, goal, binding)) return false;
    }
    const match = this.narrowestAtom(query, pending);
    if (match)
      return this.tryFacts(
        query,
        match.atom,
        match.facts,
        pending.filter((goal) => goal !== match.goal),
      );

    const branching = pending.find((goal) => goal.kind === 'exists' || goal.kind === 'or');
    const others = pending.filter((goal) => goal !== branching);
    if (branching?.kind === 'or')
      return branching.parts.some((part) => this.search(query, [...this.partsOf(part), ...others]));
    if (branching?.kind === 'exists') {
      const { variables, condition } = this.renamedApart(branching);
      for (const { name, types } of variables) ranges.set(name, this.objectsOf(types));
      const isInhabited = variables.every(({ name }) => ranges.get(name)?.size);
      return isInhabited && this.search(query, [...this.partsOf(condition), ...others]);
    }
    const variable = (pending.length > 0 ? this.free(pending[0]) : query.wanted.map(({ name }) => name)).find(isOpen);
    return variable === undefined ? query.visit(binding) : this.tryObjects(query, variable, pending);
  }

  private poll({ wanted }: Query): void {
    throwIfStopped(this.job);
    if (!this.job.isShortOfMemory?.()) return;
    const variables = wanted.map(({ name }) => name).join(' ');
    throw new LimitError('size', `the choices of objects for ${variables} do not fit in the memory at hand`);
  }

  /** The positive atom that the fewest facts can match. */
  private narrowestAtom(
    { state, binding }: Query,
    goals: Condition[],
  ): { goal: Condition; atom: Call; facts: Iterable<Call> } | undefined {
    let narrowest: ReturnType<Solver['narrowestAtom']>;
    let fewest = Infinity;
    for (const goal of goals) {
      if (goal.kind !== 'atom') continue;
      const { atom } = goal;
      const relation = state.relations.get(atom.name);
      if (!relation) return { goal, atom, facts: [] };
      if (relation.size < fewest) [narrowest, fewest] = [{ goal, atom, facts: relation.all() }, relation.size];
      for (const [position, term] of atom.terms.entries()) {
        const object = isVariable(term) ? binding.get(term) : term;
        const facts = object === undefined ? undefined : relation.with(position, object);
        if (facts && facts.length < fewest) [narrowest, fewest] = [{ goal, atom, facts }, facts.length];
      }
    }
    return narrowest;
  }

  private tryFacts(query: Query, atom: Call, facts: Iterable<Call>, rest: Condition[]): boolean {
    const { binding, ranges } = query;
    const open = atom.terms.filter((term) => isVariable(term) && !binding.has(term));
    for (const fact of facts) {
      const matches = atom.terms.every((term, position) => {
        const object = fact.terms[position];
        if (!binding.has(term) && ranges.get(term)?.has(object)) binding.set(term, object);
        return (binding.get(term) ?? term) === object;
      });
      if (matches && this.search(query, rest)) return true;
      for (const variable of open) binding.delete(variable);
    }
    return false;
  }

  private tryObjects(query: Query, variable: string, goals: Condition[]): boolean {
    for (const object of query.ranges.get(variable) ?? []) {
      query.binding.set(variable, object);
      if (this.search(query, goals)) return true;
    }
    query.binding.delete(variable);
    return false;
  }
}
