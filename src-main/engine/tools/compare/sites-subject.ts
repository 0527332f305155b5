import type { Job } from '../../base/job';
import type { Project } from '../../project/project';
import { groundsFor } from '../../regions/planning/open-simulation';
import { advanceOnPath } from '../../studio/old-sites/on-path';
import { SitesWorld } from '../../studio/old-sites/sites-world';
import { totalCounters } from '../../studio/old-sites/totals';
import { counterDissimilarity, knownCounters } from './planning-subject';
import type { Subject } from './subject';

/** All sites of a planning project together. What is seen is counted in the seconds of sites at the finest level. */
export function sitesSubject(project: Project, job: Job): Subject {
  const { levels, settings, geography } = project;
  const grounds = groundsFor(
    geography.sites.map((site) => site.project),
    job,
  );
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
        onRun(site, from) {
          if (site.world.level === levels.length) seen += site.world.history.time - from;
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
