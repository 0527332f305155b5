import { directionOf, type Need, needsOf, partNeeds } from './access';
import type { LiftedModel } from './model';

/**
 * For each table of numbers, lists the values at which something that an idle agent depends on can change: a goal, a
 * condition, a weight, or whether an action would undo a goal. A table of facts has no list, and neither has a number
 * that is compared with anything but constants.
 */
export function thresholdsOf({ schemas, goals, project, vocabulary }: LiftedModel): (Float64Array | undefined)[] {
  const written = goals.slice(0, project.life.goals.length);
  const ofGoals = written.flatMap(({ formula }) => needsOf(formula));
  const effects = schemas.flatMap((schema) => schema.effects);
  const needs: Need[] = [
    ...ofGoals,
    ...written.flatMap(({ when }) => needsOf(when)),
    ...schemas
      .flatMap(({ precondition, weights }) => [precondition, ...weights.map(({ when }) => when)])
      .flatMap((each) => needsOf(each)),
    ...effects.flatMap((part) => partNeeds(part, 0)),
  ];
  return vocabulary.layouts.map((layout) => {
    const updates = effects.filter((part) => part.layout === layout && part.operation !== 'assign');
    const beforeUpdates = ofGoals
      .filter((need) => need.layout === layout)
      .flatMap(({ bound = Number.NaN }) =>
        updates.map((part) =>
          directionOf(part) !== 0 && part.amount?.kind === 'constant'
            ? bound - directionOf(part) * Math.abs(part.amount.value)
            : Number.NaN,
        ),
      );
    const bounds = needs.flatMap((need) => (need.layout === layout ? (need.bound ?? Number.NaN) : []));
    const values = new Set([...bounds, ...beforeUpdates]);
    return layout.isNumber && !values.has(Number.NaN) ? Float64Array.from(values) : undefined;
  });
}

/** Sums of decimals are off by less than this. */
const SLACK = 1e-9;

/** Whether a number passes or touches a threshold, or gets its first value. */
export function crosses(thresholds: Float64Array, old: number, value: number): boolean {
  const low = Math.min(old, value) - SLACK;
  const high = Math.max(old, value) + SLACK;
  for (let at = 0; at < thresholds.length; at++) if (thresholds[at] >= low && thresholds[at] <= high) return true;
  return Number.isNaN(old);
}
