import type { Job } from '../../../base/job';
import { callText } from '../../../pddl/model';
import type { LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { factWords, type State, setFact, type Task } from '../../../task/task';
import { namesOf } from '../../domains/names';
import { StateSweep } from '../sampling/sweep';
import { UnreadFacts } from '../verification/unread';
import type { PairVerdict } from '../verification/verdict';

const COUNTED_STATES = 100_000;
const STATES_BETWEEN_POLLS = 512;

export interface StateCount {
  states: number;
  /** False if there are more states than were counted. */
  complete: boolean;
}

export interface StateSaving {
  finer: StateCount;
  coarser: StateCount;
  /** Where a level has too many states to count: the predicates, shared and read by nothing, that both counts leave out. */
  ignoring: string[];
}

/** The reachable states, where those that differ only in the `ignored` facts count as one. Nothing may read those. */
export function countStates(task: Task, maxStates: number, job: Job, ignored: readonly number[] = []): StateCount {
  const mask = new Int32Array(factWords(task));
  for (const fact of ignored) setFact(mask, fact, true);
  const forget = (state: State): void => {
    for (let word = 0; word < mask.length; word++) state[word] &= ~mask[word];
  };
  const sweep = new StateSweep(task, maxStates, ignored.length > 0 ? { merge: { forget } } : {});
  while (!sweep.isCut && sweep.next()) {
    if (sweep.visited % STATES_BETWEEN_POLLS === 0 && job.shouldStop()) break;
  }
  return { states: sweep.found, complete: !sweep.isCut && sweep.visited === sweep.found };
}

/** Compares the states of several coarser levels with those of one finer level, whose counts it remembers. */
export class StateCounter {
  private readonly finer = new Map<string, StateCount>();

  constructor(private readonly job: Job) {}

  compare(link: LevelLink, pair?: PairVerdict): StateSaving {
    const { coarse, fine } = link;
    const unread = new UnreadFacts(link, new Set());
    const shared = unread.indices
      .map((fact) => fine.task.facts[fact])
      .filter((fact) => coarse.factIndex.has(callText(fact)));
    const texts = shared.map(callText);
    // An exhaustion has counted the finer states already.
    if (pair?.method === 'exhaustion') {
      const isSameCount =
        pair.ignored.join() === [...new Set(namesOf(shared))].join() && shared.length === unread.indices.length;
      if (pair.ignored.length === 0 || isSameCount)
        this.finer.set(pair.ignored.length > 0 ? texts.join() : '', { states: pair.states, complete: true });
    }
    const ignored = this.finerCount(fine, []).complete ? [] : texts;
    const ignoring = ignored.length > 0 ? [...new Set(namesOf(shared))] : [];
    return { finer: this.finerCount(fine, ignored), coarser: this.count(coarse, ignored), ignoring };
  }

  private finerCount(fine: GroundLevel, ignored: string[]): StateCount {
    const count = this.finer.get(ignored.join()) ?? this.count(fine, ignored);
    this.finer.set(ignored.join(), count);
    return count;
  }

  private count({ task, factIndex }: GroundLevel, ignored: string[]): StateCount {
    return countStates(
      task,
      COUNTED_STATES,
      this.job,
      ignored.flatMap((text) => factIndex.get(text) ?? []),
    );
  }
}
