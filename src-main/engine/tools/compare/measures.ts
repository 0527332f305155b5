import { meanOf } from '../../base/statistics';
import type { Dissimilarity, WorldDefinition } from '../../regions/definition';
import type { Outcome } from '../../regions/region';

/** The name of the measure that each kind of world defines for itself. */
export const OWN_MEASURE = 'dissimilarity';

/** One way in which adaptive runs can differ from full ones. The figures are shares, as in a `ModeComparison`. */
export interface ErrorMeasure {
  name: string;
  error: number;
  signedError: number;
  noise: number | null;
  signedNoise: number | null;
}

type RunPair = [reference: Outcome, other: Outcome];

/** Lists the measures, worst first. `pairs` are full and adaptive runs of one seed, and `chance` full runs of two. */
export function errorMeasures(definition: WorldDefinition, pairs: RunPair[], chance: RunPair[]): ErrorMeasure[] {
  const noises = meansOver(definition, chance);
  return [...meansOver(definition, pairs)]
    .map(([name, { absolute, signed }]) => ({
      name,
      error: absolute,
      signedError: signed,
      noise: noises.get(name)?.absolute ?? null,
      signedNoise: noises.get(name)?.signed ?? null,
    }))
    .sort((first, second) => second.error - first.error);
}

function meansOver(definition: WorldDefinition, pairs: RunPair[]): Map<string, Dissimilarity> {
  const readings = new Map<string, Dissimilarity[]>();
  for (const pair of pairs) {
    const own = definition.dissimilarity(...pair);
    for (const [name, reading] of [[OWN_MEASURE, own] as const, ...(definition.otherMeasures?.(...pair) ?? [])])
      if (reading) readings.set(name, [...(readings.get(name) ?? []), reading]);
  }
  return new Map(
    [...readings].map(([name, each]) => [
      name,
      { absolute: meanOf(each.map(({ absolute }) => absolute)), signed: meanOf(each.map(({ signed }) => signed)) },
    ]),
  );
}
