import type { Scenario, StartOptions } from '../map/simulation';
import type { Bounds, Layout, Scenery } from '../map/views';
import { Aggregation } from './aggregation/aggregation';
import type { CrowdModel } from './model/model';
import type { CrowdSettings } from './model/schema';
import { Crowd } from './run/crowd';
import { CrowdEnvironment } from './run/environment';
import { dissimilarityOf } from './run/outcome';
import { CrowdSimulation } from './simulation';
import { layoutOf, sceneryOf } from './views/layout';

export class CrowdScenario implements Scenario<CrowdSettings> {
  readonly settings: CrowdSettings;
  readonly layout: Layout;
  readonly tickSeconds: number;
  readonly dissimilarity = dissimilarityOf;
  private environment: CrowdEnvironment | undefined;

  constructor(readonly model: CrowdModel) {
    this.settings = model.settings;
    this.layout = layoutOf(model);
    this.tickSeconds = model.settings.stepSeconds;
  }

  scenery(bounds: Bounds): Scenery {
    return sceneryOf(this.model, bounds);
  }

  /** The first start plans for the groups. */
  start({ seed, mode, job, now }: StartOptions): CrowdSimulation {
    this.environment ??= new CrowdEnvironment(this.model);
    const routes = this.environment.plans.prepare(job);
    const crowd = new Crowd(this.environment, seed);
    for (const notice of routes.flatMap(({ notices }) => notices)) crowd.notify(notice);
    crowd.entrances.admit();
    if (mode === 'adaptive') crowd.hooks = new Aggregation(crowd, now);
    return new CrowdSimulation(crowd, routes);
  }
}
