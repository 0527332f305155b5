import type { Scenario, StartOptions } from '../map/simulation';
import type { Bounds, Layout, Scenery } from '../map/views';
import { Aggregation } from './aggregation/aggregation';
import { Conduct } from './conduct/conduct';
import { DoorLayouts } from './conduct/door-layouts';
import { withConduct } from './conduct/views';
import { usesConduct } from './model/check-conduct';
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
  private doorLayouts: DoorLayouts | undefined;

  constructor(readonly model: CrowdModel) {
    this.settings = model.settings;
    this.layout = withConduct(layoutOf(model), model.settings);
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
    if (usesConduct(this.settings)) {
      this.doorLayouts ??= new DoorLayouts(this.environment);
      crowd.conduct = new Conduct(crowd, this.doorLayouts);
      crowd.conduct.step();
    }
    crowd.entrances.admit();
    if (mode === 'adaptive') crowd.hooks = new Aggregation(crowd, now);
    return new CrowdSimulation(crowd, routes);
  }
}
