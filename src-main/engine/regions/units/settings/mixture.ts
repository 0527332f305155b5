import { exp, log, pow, square } from '../../../base/maths';

export interface Gaussian {
  weight: number;
  mean: number;
  deviation: number;
}

/** A mixture of Gaussians whose weights add up to 1. */
export type Mixture = readonly Gaussian[];

/** Keeps a Gaussian from closing in on one value that occurs often. */
const LEAST_DEVIATION = 0.01;
const MAX_ROUNDS = 300;

/** The values at evenly spaced shares of a mixture, with those below 0 as 0. To pick one is to draw from it. */
export function quantilesOf(mixture: Mixture, count: number): Float32Array {
  const values = new Float32Array(count);
  let [index, before] = [0, 0];
  for (let at = 0; at < count; at++) {
    const share = (at + 0.5) / count;
    while (index < mixture.length - 1 && share > before + mixture[index].weight) before += mixture[index++].weight;
    const { weight, mean, deviation } = mixture[index];
    const within = Math.min(Math.max((share - before) / weight, 1e-6), 1 - 1e-6);
    // This is Tukey's lambda distribution, at the shape that is nearest to the normal one.
    values[at] = Math.max(mean + deviation * 4.91 * (pow(within, 0.14) - pow(1 - within, 0.14)), 0);
  }
  return values;
}

/** Scales a mixture's weights so that they add up to 1. */
export function normalised(mixture: Mixture): Gaussian[] {
  const total = mixture.reduce((sum, { weight }) => sum + weight, 0);
  return mixture.map((each) => ({ ...each, weight: each.weight / total }));
}

/** The normal distribution function, to within 0.0004. */
export function shareBelow({ mean, deviation }: Gaussian, value: number): number {
  const score = (value - mean) / Math.max(deviation, 1e-12);
  return 1 / (1 + exp(-1.5976 * score - 0.070566 * pow(score, 3)));
}

function weightedDensity({ weight, mean, deviation }: Gaussian, value: number): number {
  return (weight * exp(-0.5 * square((value - mean) / deviation))) / (deviation * Math.sqrt(2 * Math.PI));
}

/** The mean of the values, or of their squares. */
export function moment(mixture: Mixture, power: 1 | 2): number {
  return mixture.reduce(
    (sum, { weight, mean, deviation }) => sum + weight * (power === 1 ? mean : square(mean) + square(deviation)),
    0,
  );
}

/** Fits up to `most` Gaussians to at least one sample, and keeps the fit that the Bayesian criterion prefers. */
export function fitMixture(samples: ArrayLike<number>, most: number): Mixture {
  const bins = binned(samples);
  let best = { mixture: [] as Mixture, score: Infinity };
  let mixture: Mixture = [{ weight: 1, mean: bins[0].value, deviation: bins[bins.length - 1].value + 1 }];
  for (let size = 1; size <= most; size++) {
    const fit = maximise(size === 1 ? mixture : splitWidest(mixture), bins, samples.length);
    mixture = fit.mixture;
    const score = (3 * mixture.length - 1) * log(samples.length) - 2 * fit.likelihood;
    if (score < best.score) best = { mixture, score };
  }
  return best.mixture.toSorted((one, other) => one.mean - other.mean);
}

interface Bin {
  value: number;
  count: number;
}

/** Samples much closer than any deviation count as one, so a round of EM costs the same however long the run was. */
function binned(samples: ArrayLike<number>): Bin[] {
  const bins: Bin[] = [];
  let start = -Infinity;
  for (const value of Float64Array.from(samples).sort()) {
    if (value - start > LEAST_DEVIATION / 4) {
      start = value;
      bins.push({ value, count: 0 });
    }
    const bin = bins[bins.length - 1];
    bin.value += (value - bin.value) / ++bin.count;
  }
  return bins;
}

function splitWidest(mixture: Mixture): Mixture {
  const widest = mixture.reduce((one, other) =>
    other.weight * other.deviation > one.weight * one.deviation ? other : one,
  );
  const { weight, mean, deviation } = widest;
  const halves = [-0.5, 0.5].map((shift) => ({ weight: weight / 2, mean: mean + shift * deviation, deviation }));
  return [...mixture.filter((each) => each !== widest), ...halves];
}

/** Expectation-maximisation, until the log-likelihood stops rising. */
function maximise(start: Mixture, bins: readonly Bin[], total: number): { mixture: Mixture; likelihood: number } {
  let mixture = start;
  let likelihood = -Infinity;
  for (let round = 0, gain = Infinity; round < MAX_ROUNDS && gain > 1e-6 * total; round++) {
    const sums = mixture.map(() => ({ density: 0, count: 0, values: 0, squares: 0 }));
    let reached = 0;
    for (const { value, count } of bins) {
      let density = 0;
      for (let index = 0; index < sums.length; index++) {
        sums[index].density = weightedDensity(mixture[index], value) + 1e-300;
        density += sums[index].density;
      }
      reached += count * log(density);
      for (const sum of sums) {
        const share = (count * sum.density) / density;
        sum.count += share;
        sum.values += share * value;
        sum.squares += share * value * value;
      }
    }
    mixture = sums
      .filter(({ count }) => count > 1e-6)
      .map(({ count, values, squares }) => ({
        weight: count / total,
        mean: values / count,
        deviation: Math.sqrt(Math.max(squares / count - square(values / count), square(LEAST_DEVIATION))),
      }));
    gain = reached - likelihood;
    likelihood = reached;
  }
  return { mixture, likelihood };
}
