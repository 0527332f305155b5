import type { Job } from '../../../../../base/job';
import type { Paced } from '../../../../../base/paced';
import type { RefinementSettings } from '../../../../../project/settings/schema';
import { Planner } from '../../../../../search/planner';
import { actionWith, taskWith } from '../../../../../task/copies';
import { numberAt } from '../../../../../task/numbers';
import { exactText } from '../../../../../task/signature';
import { StateRegistry } from '../../../../../task/state-registry';
import { factWords, type GroundAction, type GroundComparison, holds, type Task } from '../../../../../task/task';
import { formulaHolds, type GroundFormula, impliedBy } from '../../level/formula';
import { EVENT_DONE } from '../../level/subtask';
import { attemptsFor, firstAnswer } from '../search/attempts';
import type { Pacer } from '../search/pacer';

/**
 * Most plans are only a few actions long, and a blind search of this many states finds them before a heuristic is set
 * up.
 */
const BLIND_STATES = 300;

/** The part of a question other than its state and target. It uses the subtask's own indices. */
export interface CacheQuery {
  /** The cost of each action of the subtask. An action that may not be used has the cost 0. */
  costs: number[];
  /** Exactly one of these must be in the plan. A plan numbers them after the subtask's actions. */
  events: GroundAction[];
  alsoHolds: GroundFormula;
  never: GroundFormula;
}

/** What can stop or pause a search. */
export interface SearchControl {
  job: Job;
  pacer: Pacer;
}

/** Counts the answers that a link's alibi caches hold together, so that their memory can be limited. */
export interface CacheBudget {
  answers: number;
  /** The number of caches made so far, including those that were dropped. */
  caches: number;
}

/**
 * Remembers the plans found in a subtask, for all groups of agents whose subtasks are equal. A plan depends only on its
 * question, so a run is the same whatever the cache holds.
 *
 * A question is an array of words: a state, the facts that must hold at the end, those that must not, the least and the
 * greatest value of each number (NaN if it is free), the id of its `CacheQuery`, and the most states to search.
 */
export class AlibiCache {
  /** The caller writes its question here before it calls `answer`. */
  readonly question: Int32Array;
  readonly mustHoldAt: number;
  readonly mustFailAt: number;
  readonly boundsAt: number;
  private readonly id: number;
  private readonly asked: StateRegistry;
  private readonly answers: (readonly number[] | undefined)[] = [];
  private readonly termIds = new Map<string, number>();
  private readonly terms: (CacheQuery & { planner?: Planner })[] = [];

  constructor(
    private readonly task: Task,
    private readonly settings: RefinementSettings,
    private readonly cacheBudget: CacheBudget,
  ) {
    this.id = cacheBudget.caches++;
    this.mustHoldAt = task.words;
    this.mustFailAt = this.mustHoldAt + factWords(task);
    this.boundsAt = this.mustFailAt + factWords(task);
    this.question = new Int32Array(this.boundsAt + 4 * task.numbers.length + 2);
    this.asked = new StateRegistry(this.question.length);
  }

  idOf(terms: CacheQuery): number {
    const text = exactText(terms);
    if (!this.termIds.has(text)) {
      this.termIds.set(text, this.terms.push(terms) - 1);
      this.cacheBudget.answers += this.task.actions.length;
    }
    return this.termIds.get(text) ?? 0;
  }

  /** Returns the plan for the question, from the cache or by a search. Returns `undefined` if the search finds none. */
  answer(termsId: number, maxStates: number, { job, pacer }: SearchControl): readonly number[] | undefined {
    const { question, asked, answers } = this;
    question[question.length - 2] = termsId;
    question[question.length - 1] = maxStates;
    const known = asked.find(question);
    if (known >= 0) return answers[known];
    const plan = pacer.search(
      () => this.search(termsId, maxStates, job),
      () => `${this.id} ${question.join()}`,
    );
    answers[asked.insert(question)] = plan;
    this.cacheBudget.answers++;
    pacer.offerPause();
    return plan;
  }

  private *search(termsId: number, maxStates: number, job: Job): Paced<number[] | undefined> {
    const { question, task, settings } = this;
    const terms = this.terms[termsId];
    terms.planner ??= new Planner(taskUnder(task, terms));
    const { planner, alsoHolds, never, events, costs } = terms;
    const implied = impliedBy(alsoHolds);
    const factsAt = (word: number): number[] =>
      [...task.facts.keys()].filter((fact) => holds(question, 32 * word + fact));
    const attempts = attemptsFor(settings, maxStates);
    if (settings.search === 'best-first' && maxStates > BLIND_STATES)
      attempts.unshift({ algorithm: 'astar', heuristic: 'blind', maxStates: BLIND_STATES });
    const outcome = yield* firstAnswer(planner, attempts, {
      start: question.slice(0, task.words),
      goal: {
        positive: [
          ...new Set([...factsAt(this.mustHoldAt), ...implied.positive, ...(events.length > 0 ? [EVENT_DONE] : [])]),
        ],
        negative: [...new Set([...factsAt(this.mustFailAt), ...implied.negative])],
        comparisons: [...this.bounds(), ...implied.comparisons],
      },
      accepts: alsoHolds === true ? undefined : (state) => formulaHolds(planner, state, alsoHolds),
      forbids: never === false ? undefined : (state) => formulaHolds(planner, state, never),
      depthLimit: settings.depthCutoff,
      job,
    });
    if (typeof outcome === 'string') return undefined;
    const usable = [...costs.keys()].filter((action) => costs[action] > 0);
    return outcome.plan.map((step) => usable[step] ?? costs.length + step - usable.length);
  }

  private bounds(): GroundComparison[] {
    return this.task.numbers.flatMap((_, index) =>
      (['>=', '<='] as const).flatMap((comparator, side): GroundComparison[] => {
        const value = numberAt(this.question, this.boundsAt + 4 * index + 2 * side);
        if (Number.isNaN(value)) return [];
        return [{ comparator, left: { kind: 'variable', index }, right: { kind: 'constant', value }, negated: false }];
      }),
    );
  }
}

function taskUnder(task: Task, { costs, events }: CacheQuery): Task {
  const actions: GroundAction[] = [];
  for (const [index, action] of task.actions.entries())
    if (costs[index] > 0) actions.push(actionWith(action, { cost: costs[index] }));
  for (const event of events) {
    const { positive, negative, comparisons } = event.precondition;
    const precondition = { positive, negative: [EVENT_DONE, ...negative], comparisons };
    actions.push(actionWith(event, { precondition, adds: [EVENT_DONE, ...event.adds] }));
  }
  return taskWith(task, { actions });
}
