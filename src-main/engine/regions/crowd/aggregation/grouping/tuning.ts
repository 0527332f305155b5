import { log2, pow, square } from '../../../../base/maths';
import { type AggregationSettings, MAX_AGGREGATE } from '../../model/aggregation-schema';
import { type AggregationLimits, clearanceFor } from './graph';

/** The cost of simulating an aggregate, as a share of the cost of a body. */
export const AGGREGATE_COST = 0.01;
export const MOST_STRAIN = 2;
const LEAST_STRAIN = -8;
/** The share of the budget that is aimed at, and the most that the strain changes in one review. */
const AIM = 0.9;
const STEP = 0.25;
/** People lose their bodies this many metres further out than where they get them. */
const HYSTERESIS = 0.4;

/** The settings as they apply now. Distances are from the view or an event to a person's centre. */
export interface AggregationTuning extends AggregationLimits {
  weights: AggregationSettings['weights'];
  mindsWithin: number;
  bodiesWithin: number;
  bodiesUntil: number;
}

/**
 * Adjusts the settings to a strain. Each step of strain halves the margins round the view and doubles the largest
 * aggregate. At 0 the settings apply as written.
 */
export function tuningFor(settings: AggregationSettings, bodyRadius: number, strain: number): AggregationTuning {
  const { thresholds, reach, largest } = settings;
  const factor = pow(2, strain);
  const weights = { ...settings.weights, event: settings.weights.event * square(factor) };
  const mindsWithin = bodyRadius + clearanceFor(thresholds.minds, weights);
  const bodiesWithin = Math.max(bodyRadius + clearanceFor(thresholds.bodies, weights), mindsWithin);
  return {
    weights,
    threshold: thresholds.aggregate / factor,
    reach: reach * Math.sqrt(Math.max(factor, 1)),
    largest: Math.min(Math.max(Math.round(largest * factor), Math.min(largest, 2)), MAX_AGGREGATE),
    mindsWithin,
    bodiesWithin,
    bodiesUntil: bodiesWithin + HYSTERESIS,
  };
}

/** Returns the next strain. It depends on counts and never on a clock, so a run stays a function of its seed. */
export function nextStrain(strain: number, cost: number, budget: number): number {
  const change = Math.min(Math.max(log2(cost / (AIM * Math.max(budget, 1e-9))) / 2, -STEP), STEP);
  return Math.min(Math.max(strain + change, LEAST_STRAIN), MOST_STRAIN);
}
