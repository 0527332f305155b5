import { callText } from '../../../pddl/model';
import { fluentsOf, readsOf } from '../../../pddl/walk';
import type { LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { numbersRead } from '../../../task/numbers';
import { factWords, type GroundCondition, type State, setFact } from '../../../task/task';
import { namesOf } from '../../domains/names';

/**
 * The finer facts and hidden counters on which nothing at either level depends. States that differ only in them
 * have the same futures, so one stands for all, provided that its alibis also work with those facts true.
 */
export class UnreadFacts {
  /** The predicates and functions that they belong to. */
  readonly names: string[];
  /** The facts, by index. */
  readonly indices: number[];
  private readonly facts: State;
  private readonly counterWords: number[];
  private readonly initial: State;

  /**
   * `guarded` holds the variables that the project's own conditions read. The facts about `controlled` agents are
   * read too, since an alibi may name such an agent only where one of them changes.
   */
  constructor({ coarse, fine }: LevelLink, guarded: ReadonlySet<number>, controlled: readonly string[] = []) {
    const { task } = fine;
    const bound = new Set([coarse, fine].flatMap(boundVariables));
    const sums = (coarse.level.projection?.sums ?? []).flatMap(({ condition, term }) => {
      const { facts, numbers } = readsOf(condition);
      return namesOf([...facts, ...numbers, ...fluentsOf(term)]);
    });
    const projected = namesOf(coarse.level.domain.functions);
    const facts = [...task.facts.keys()].filter((fact) => {
      const call = task.facts[fact];
      if (call.terms.some((term) => controlled.includes(term))) return false;
      return (
        fact < task.basicFactCount && !guarded.has(fact) && !bound.has(callText(call)) && !sums.includes(call.name)
      );
    });
    const counters = [...task.numbers.keys()].filter((index) => {
      const call = task.numbers[index];
      const isHidden = !projected.includes(call.name) && !sums.includes(call.name);
      return isHidden && !guarded.has(task.facts.length + index) && !bound.has(callText(call));
    });
    this.names = [
      ...new Set(namesOf([...facts.map((fact) => task.facts[fact]), ...counters.map((index) => task.numbers[index])])),
    ];
    this.indices = facts;
    this.facts = new Int32Array(factWords(task));
    for (const fact of facts) setFact(this.facts, fact, true);
    this.counterWords = counters.flatMap((index) => [0, 1].map((half) => factWords(task) + 2 * index + half));
    this.initial = task.initial;
  }

  /** Turns a state into the one that stands for it. */
  forget(state: State): void {
    const { facts, counterWords, initial } = this;
    for (let word = 0; word < facts.length; word++) state[word] &= ~facts[word];
    for (let i = 0; i < counterWords.length; i++) state[counterWords[i]] = initial[counterWords[i]];
  }

  withFactsTrue(state: State): State {
    return state.map((bits, word) => bits | (this.facts[word] ?? 0));
  }
}

/** What a level reads, writes only under a condition, or updates by more than an increase or decrease. */
function boundVariables({ task }: GroundLevel): string[] {
  const facts = new Set<number>();
  const numbers: number[] = [];
  const read = ({ positive, negative, comparisons }: GroundCondition): void => {
    for (const fact of [...positive, ...negative]) facts.add(fact);
    for (const { left, right } of comparisons) numbersRead(right, numbersRead(left, numbers));
  };
  for (const rule of task.strata.flat()) read(rule.body);
  for (const action of task.actions) {
    read(action.precondition);
    for (const { condition, adds, deletes } of action.conditional) {
      read(condition);
      for (const fact of [...adds, ...deletes]) facts.add(fact);
    }
    for (const { condition, value } of action.charges ?? []) {
      read(condition);
      numbersRead(value, numbers);
    }
    for (const { assignment, index, value } of [action, ...action.conditional].flatMap(({ updates }) => updates)) {
      numbersRead(value, numbers);
      if (assignment !== 'increase' && assignment !== 'decrease') numbers.push(index);
    }
  }
  return [
    ...[...facts].map((fact) => task.facts[fact]),
    ...[...new Set(numbers)].map((index) => task.numbers[index]),
  ].map(callText);
}
