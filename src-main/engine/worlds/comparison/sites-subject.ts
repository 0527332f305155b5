import type { Job } from '../../jobs/job';
import type { Project } from '../../project/project';
import { groundWorld } from '../planning/ground-world';
import { advanceOnPath } from '../sites/on-path';
import { SitesWorld } from '../sites/sites-world';
import { totalCounters } from '../sites/totals';
import { counterDissimilarity, knownCounters } from './planning-subject';
import type { Subject } from './subject';

/** All sites of a planning project together. What is seen is counted in the seconds of sites at the finest level. */
export function sitesSubject(project: Project, job: Job): Subject {
  const { levels, settings, geography } = project;
  const problems = new Set(geography.sites.map((site) => site.project));
  const grounds = new Map(Array.from(problems, (each) => [each, groundWorld(each, job)]));
  return {
    levels: levels.map((_, index) => `Level ${index + 1}`),
    seed: settings.seed,
    hasPath: settings.observer.path.length > 0,
    grain: Math.max(...levels.map(({ turnSeconds }) => turnSeconds)),
    start({ mode, seed, job, now }) {
      let seen = 0;
      const world = new SitesWorld(project, {
        seed,
        job,
        now,
        grounds,
        onEvent(event) {
          if (event.kind === 'turn' && event.turn.level === levels.length) seen += event.turn.end - event.turn.start;
        },
      });
      if (mode === 'full') for (const site of world.sites) world.pin(site, levels.length);
      return {
        advanceTo: (seconds) => (mode === 'full' ? world.advanceTo(seconds) : advanceOnPath(world, seconds)),
        census: () => levels.map(({ number }) => world.sites.filter((site) => site.world.level === number).length),
        outcome: () => ({
          counters: knownCounters(totalCounters(world)),
          samples: {},
          seen,
          total: world.time * world.sites.length,
        }),
      };
    },
    dissimilarity: counterDissimilarity,
  };
}
