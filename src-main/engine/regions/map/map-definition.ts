import { z } from 'zod';
import type { Dissimilarity, RegionDefinition, WorldDefinition } from '../definition';
import type { ObserverPath, PlacedObserver } from '../observer';
import type { Outcome, RegionOptions } from '../region';
import { MapRegion } from './map-region';
import { counterMeasures } from './measures';
import { viewpointOnPath } from './observer-path';
import { point } from './schema';
import type { Scenario } from './simulation';
import { type StoredState, storedStateSchema } from './stored-state';

/** The values of an order, as a game gives them and as a saved run holds them. */
export const orderShape = {
  tool: z.string().describe("The `id` of one of the layout's tools."),
  body: z.int().min(0).optional().describe('The body that the tool is used on.'),
  at: point.optional().describe('The point that the tool is used at.'),
  amount: z.number().optional().describe('The number that the tool asks for.'),
};

/** A crowd, traffic or units project: a world of one map. A run of it is saved with its inputs. */
export class MapDefinition implements WorldDefinition {
  readonly kind: string;
  readonly name: string;
  readonly settings: Scenario['settings'];
  readonly levelNames: string[];
  readonly longestStep: number;
  readonly regions: RegionDefinition[];
  readonly path: ObserverPath;
  readonly firstObserver = 'path';
  readonly otherMeasures = counterMeasures;
  readonly saving = { state: storedStateSchema, commands: { order: z.object(orderShape) } };

  constructor(
    readonly scenario: Scenario,
    readonly fingerprint = '',
  ) {
    const { settings, layout, tickSeconds } = scenario;
    this.kind = settings.kind;
    this.name = settings.name ?? settings.kind;
    this.settings = settings;
    this.levelNames = layout.levels;
    this.longestStep = tickSeconds;
    const start = (options: RegionOptions): MapRegion => MapRegion.start(this.kind, scenario, options);
    const restore: RegionDefinition['restore'] = (state, options) => {
      const region = start(options).restored(state as StoredState);
      return region && { region, notes: [] };
    };
    this.regions = [{ name: this.kind, start, restore }];
    this.path = pathOf(scenario);
  }

  dissimilarity(reference: Outcome, other: Outcome): Dissimilarity | undefined {
    return this.scenario.dissimilarity(reference, other);
  }
}

/** An observer whose path is empty stands in the middle of the map. */
function pathOf({ settings, layout }: Scenario): ObserverPath {
  const { min, max } = layout.bounds;
  const middle: PlacedObserver = { at: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2], heading: 0 };
  return {
    isEmpty: settings.observer.path.length === 0,
    at: (time) => viewpointOnPath(settings.observer, time) ?? middle,
    nextReading: () => Number.POSITIVE_INFINITY,
  };
}
