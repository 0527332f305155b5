import { Random } from '../../../base/random';
import { roundedTime } from '../../../project/clock';
import type { Project } from '../../../project/project';

/** In hours. The gap is no whole part of a day, so that the visits drift round the clock. */
const FIRST_VISIT = 5.12;
const BETWEEN_VISITS = 8.31;
const STAY = 1 / 6;
const MOST_LATENESS = 1 / 3;

/** When an observer comes during one run. All times are world seconds. */
export interface Visits {
  /** The length of the run. */
  seconds: number;
  /** When each visit is due. */
  due: number[];
  /** A visit begins up to this much later, so that a world which runs like clockwork is not judged by the second. */
  lateness: number;
  stay: number;
  /** How far back the stories go that are asked for on arrival. */
  storySeconds: number;
}

/** The project's day, or what stands for one where it has no clock. It is long enough for every level to take turns. */
export function dayOf({ levels, settings: { clock, durations } }: Project): number {
  const finestTurn = levels[levels.length - 1].turnSeconds;
  const longestTurn = Math.max(...levels.map(({ turnSeconds }) => turnSeconds));
  if (clock) return Math.max(clock.daySeconds, 6 * longestTurn, 144 * finestTurn);
  return Math.max(24 * Math.max(longestTurn, ...Object.values(durations)), 144 * finestTurn);
}

/** A visit of ten minutes every eight hours, which is 2% of the time. In a run too short for one, the hours shrink. */
export function visitsIn(project: Project, seconds: number): Visits {
  const finestTurn = project.levels[project.levels.length - 1].turnSeconds;
  const hour = Math.min(dayOf(project) / 24, seconds / 8);
  const [lateness, stay] = [MOST_LATENESS * hour, Math.max(STAY * hour, finestTurn)];
  const due: number[] = [];
  for (let time = FIRST_VISIT * hour; time + lateness + stay < seconds; time += BETWEEN_VISITS * hour) due.push(time);
  return { seconds, due, lateness, stay, storySeconds: Math.max(hour, 4 * finestTurn) };
}

export function arrivalTimes({ due, lateness }: Visits, seed: number): number[] {
  const random = new Random(seed, due.length);
  return due.map((time) => roundedTime(time + random.next() * lateness));
}
