import type { Project } from '../project/project';
import type { GroundedProject } from '../regions/planning/grounded/hierarchy/grounded-project';
import { groundsFor, openSimulation } from '../regions/planning/open-simulation';
import type { SiteSimulation } from '../regions/planning/site/site-simulation';
import { SitesWorld } from './old-sites/sites-world';
import type { Run, Surroundings } from './runs';

/** The grounding of each problem of a project that needs one, from which its runs start. */
export class Groundings {
  /** Whether the project runs like the earlier one, whose groundings these then are. */
  readonly areKept: boolean;
  private readonly meaning: string;
  private readonly grounds: Map<Project, GroundedProject>;

  constructor(
    private readonly project: Project,
    private readonly surroundings: Surroundings,
    earlier?: Groundings,
  ) {
    this.meaning = meaningOf(project);
    this.areKept = this.meaning === earlier?.meaning;
    const kept =
      earlier && this.areKept ? problemsOf(earlier.project).flatMap((own) => earlier.grounds.get(own) ?? []) : [];
    const problems = problemsOf(project);
    this.grounds =
      kept.length > 0
        ? new Map(problems.map((own, index) => [own, Object.assign(kept[index], { project: own })]))
        : groundsFor(problems, surroundings.job);
  }

  /** `pinned` holds a world of one site at a level. */
  newRun(seed?: number, pinned?: number): Run {
    const { project, surroundings, grounds } = this;
    if (project.settings.sites) return new SitesWorld(project, { ...surroundings, seed, grounds });
    const world = this.newWorld(project.geography.sites[0].project, seed);
    world.pinnedLevel = pinned && Math.min(pinned, project.levels.length);
    return world;
  }

  /** A run of one site alone. */
  newWorld(ofSite: Project, seed?: number): SiteSimulation {
    const { job } = this.surroundings;
    return openSimulation(ofSite, { seed, job, grounds: this.grounds });
  }
}

function problemsOf({ geography }: Project): Project[] {
  return [...new Set(geography.sites.map(({ project }) => project))];
}

/**
 * All that decides how a project runs: its models and its settings, less those that only show it or count in it. A
 * single site also takes new thresholds and weights in its stride.
 */
function meaningOf(project: Project): string {
  const { scene, phrases, name, description, observer, counters, levels, ...rules } = project.settings;
  const models = problemsOf(project).map((own) => own.levels.map(({ observability, ...level }) => level));
  const steering = rules.sites && [{ ...observer, path: [] }, levels.map(({ observability }) => observability)];
  return JSON.stringify([models, rules, steering]);
}
