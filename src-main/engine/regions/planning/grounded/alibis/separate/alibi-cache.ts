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

/** Most steps are a few actions long, and found before a heuristic would be set up. */
const BLIND_STATES = 300;

/** What is asked in a sphere beside its state and target, in the sphere's own terms. */
export interface CacheQuery {
  /** By action of the sphere. One that may not be used costs 0. */
  costs: number[];
  /** One of these must happen, once. A plan counts them after the sphere's actions. */
  events: GroundAction[];
  alsoHolds: GroundFormula;
  never: GroundFormula;
}

/** What a run's searches answer to. */
export interface SearchControl {
  job: Job;
  pacer: Pacer;
}

/** How many answers all casebooks of a world hold between them. */
export interface CacheBudget {
  answers: number;
  /** Casebooks made so far, forgotten ones included. */
  books: number;
}

/**
 * The plans that were found in equal spheres, by question. A plan follows from its question alone, so a run is the
 * same whatever is in the book.
 *
 * A question is a row of words: a state, the facts that must hold at the end and those that must not, the least and
 * the most value of each number (NaN where free), the id of its terms, and the most states to search.
 */
export class AlibiCache {
  /** Callers write their question here. */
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
    this.id = cacheBudget.books++;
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

  /** Nothing where the search finds no plan. */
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
