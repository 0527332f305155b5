import { meanOf } from '../../../base/statistics';
import type { Features } from './features';

/** Up to this share of right guesses, runs count as alike. Guessing gives a half. */
export const BELIEVABLE_SHARE = 0.65;
const RULES = 3;
const MOST_TELLTALES = 3;
/** With enough seeds, a feature this many standard errors apart is no chance, however many features there are. */
const SURE = { errors: 5, seeds: 8 };

/** One arrival at one site, with a sample for each seed of both kinds of run. */
export interface Occasion {
  time: number;
  site?: string;
  adaptive: Features[];
  finest: Features[];
}

/** A feature that gives the cheap levels away, with its means on the arrival at which it does so best. */
export interface Telltale {
  name: string;
  time: number;
  site?: string;
  adaptive: number;
  finest: number;
}

export interface Likeness {
  /** How often the classifier guessed the kind of run; `null` where no run had anything to go by. */
  share: number | null;
  /** The share is above 65%, by more than chance with so few seeds explains. */
  isTold: boolean;
  /** The strongest first. Empty where nothing stands out from chance. */
  telltales: Telltale[];
}

/** One feature of one kind of run, by seed. */
interface Column {
  values: number[];
  sum: number;
  squares: number;
}

interface Feature {
  name: string;
  adaptive: Column;
  finest: Column;
}

/** A linear rule on one feature: which side of the midpoint of the two means a sample lies on. */
interface Rule {
  feature: Feature;
  adaptive: number;
  finest: number;
  /** The gap between the means, in standard deviations. */
  strength: number;
  weight: number;
}

/** For each occasion, learns from all seeds but one and guesses the two runs of that one. It needs three seeds. */
export function classify(occasions: readonly Occasion[]): Likeness {
  const isBlank = occasions.every(({ adaptive, finest }) => [...adaptive, ...finest].every(({ size }) => size === 0));
  if (isBlank) return { share: null, isTold: false, telltales: [] };
  const scores: number[] = [];
  const strongest: (Telltale & { strength: number })[] = [];
  const seeds = occasions[0].adaptive.length;
  for (const occasion of occasions) {
    const features = featuresOf(occasion);
    for (const { feature, adaptive, finest, strength } of bestRules(features))
      strongest.push({ name: feature.name, time: occasion.time, site: occasion.site, adaptive, finest, strength });
    for (let seed = 0; seed < seeds; seed++) {
      const rules = bestRules(features, seed);
      scores.push((2 + vote(rules, 'adaptive', seed) - vote(rules, 'finest', seed)) / 4);
    }
  }
  const share = meanOf(scores);
  const isTold = share > Math.max(BELIEVABLE_SHARE, 0.5 + 1 / Math.sqrt(scores.length));
  const isSure = (strength: number): boolean => seeds >= SURE.seeds && strength * Math.sqrt(seeds / 2) >= SURE.errors;
  const telltales = strongest
    .sort((first, second) => second.strength - first.strength || second.name.length - first.name.length)
    .filter((telltale, index) => strongest.findIndex((other) => saysTheSame(telltale, other)) === index)
    .filter(({ strength }, index) => isSure(strength) || (isTold && index === 0))
    .slice(0, MOST_TELLTALES)
    .map(({ strength, ...telltale }) => telltale);
  return { share, isTold, telltales };
}

/** `(locked _)` says no more than `(locked shop)` where nothing else is ever locked. */
function saysTheSame(first: Telltale, second: Telltale): boolean {
  const figures = ['time', 'site', 'adaptive', 'finest'] as const;
  return first.name === second.name || figures.every((key) => first[key] === second[key]);
}

function featuresOf({ adaptive, finest }: Occasion): Feature[] {
  const names = new Set([...adaptive, ...finest].flatMap((sample) => [...sample.keys()]));
  return Array.from(names, (name) => ({ name, adaptive: columnOf(adaptive, name), finest: columnOf(finest, name) }));
}

function columnOf(samples: readonly Features[], name: string): Column {
  const values = samples.map((sample) => sample.get(name) ?? 0);
  return {
    values,
    sum: values.reduce((sum, value) => sum + value, 0),
    squares: values.reduce((sum, value) => sum + value * value, 0),
  };
}

function bestRules(features: readonly Feature[], without?: number): Rule[] {
  const rules = features.map((feature): Rule => {
    const [adaptive, finest] = [momentsOf(feature.adaptive, without), momentsOf(feature.finest, without)];
    const gap = adaptive.mean - finest.mean;
    // The part of the gap keeps a feature that never varies from outweighing all others.
    const spread = (adaptive.variance + finest.variance) / 2 + 0.01 * gap * gap + 1e-12;
    const strength = Math.abs(gap) / Math.sqrt(spread);
    return { feature, adaptive: adaptive.mean, finest: finest.mean, strength, weight: gap / spread };
  });
  // What is weaker than this is the rounding of equal sums.
  const telling = rules.filter(({ strength }) => strength > 1e-3);
  return telling.sort((first, second) => second.strength - first.strength).slice(0, RULES);
}

function momentsOf({ values, sum, squares }: Column, without?: number): { mean: number; variance: number } {
  const [left, count] = without === undefined ? [0, values.length] : [values[without], values.length - 1];
  const mean = (sum - left) / count;
  return { mean, variance: Math.max(squares - left * left - count * mean * mean, 0) / Math.max(count - 1, 1) };
}

/** 1 where the rules take the sample for an adaptive run, -1 for a finest one, and 0 where they cannot say. */
function vote(rules: readonly Rule[], side: 'adaptive' | 'finest', seed: number): number {
  const leaning = ({ feature, adaptive, finest, weight }: Rule): number =>
    weight * (feature[side].values[seed] - (adaptive + finest) / 2);
  return Math.sign(rules.reduce((sum, rule) => sum + leaning(rule), 0));
}
