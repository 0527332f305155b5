import type { Job } from '../../base/job';
import { meanOf, relativeDifference } from '../../base/statistics';
import type { Project } from '../../project/project';
import type { Dissimilarity } from '../../regions/definition';
import { groundsFor, openSimulation } from '../../regions/planning/open-simulation';
import type { Outcome } from '../../regions/region';
import { runFor } from './compare-levels';
import type { Subject } from './subject';

/** The mean relative difference of the counters that both runs know. */
export function counterDissimilarity(reference: Outcome, other: Outcome): Dissimilarity {
  const differences = Object.entries(reference.counters)
    .filter(([name]) => Object.hasOwn(other.counters, name))
    .map(([name, count]) => relativeDifference(count, other.counters[name]));
  return { absolute: meanOf(differences.map(Math.abs)) || 0, signed: meanOf(differences) || 0 };
}

export function knownCounters(counters: Iterable<[string, number | null]>): Record<string, number> {
  return Object.fromEntries([...counters].filter((entry): entry is [string, number] => entry[1] !== null));
}

export function planningSubject(project: Project, job: Job): Subject {
  const grounds = groundsFor([project], job);
  const { levels, settings } = project;
  return {
    levels: levels.map((_, index) => `Level ${index + 1}`),
    seed: settings.seed,
    hasPath: settings.observer.path.length > 0,
    grain: Math.max(...levels.map(({ turnSeconds }) => turnSeconds)),
    start({ mode, seed, job, now = () => 0 }) {
      const world = openSimulation(project, { seed, job, grounds });
      let [seenMilliseconds, seen] = [0, 0];
      return {
        advanceTo(seconds) {
          const from = world.history.time;
          seenMilliseconds += runFor(world, seconds, mode === 'full' ? levels.length : mode, now);
          if (world.level === levels.length) seen += world.history.time - from;
        },
        census: () => levels.map((_, index) => Number(index + 1 === world.level)),
        outcome: () => ({ counters: knownCounters(world.counters()), samples: {}, seen, total: world.history.time }),
        seenMilliseconds: () => seenMilliseconds,
      };
    },
    dissimilarity: counterDissimilarity,
  };
}
