import { callFromText } from '../../../pddl/model';

/** What an observer could count on one arrival, by a name that is fit to show. A feature that is missing is 0. */
export type Features = Map<string, number>;

const QUARTERS = ['first', 'second', 'third', 'last'];

function add(features: Features, name: string, amount: number): void {
  features.set(name, (features.get(name) ?? 0) + amount);
}

/**
 * How many facts each predicate has, in all and by each argument that is no agent, as `(at _ saloon)`, and the mean of
 * each function, as `mean of (hunger _)`. `facts` gives `true` or the number by the PDDL.
 */
export function stateFeatures(facts: Iterable<[string, number | true]>, agents: ReadonlySet<string>): Features {
  const features: Features = new Map();
  const numbers: Features = new Map();
  for (const [text, value] of facts) {
    const { name, terms } = callFromText(text);
    const pattern = (shown?: number): string =>
      `(${[name, ...terms.map((term, position) => (position === shown ? term : '_'))].join(' ')})`;
    if (value === true) {
      add(features, pattern(), 1);
      for (const [position, term] of terms.entries()) if (!agents.has(term)) add(features, pattern(position), 1);
    } else {
      add(features, `mean of ${pattern()}`, value);
      add(numbers, `mean of ${pattern()}`, 1);
    }
  }
  for (const [name, count] of numbers) features.set(name, (features.get(name) ?? 0) / count);
  return features;
}

/** How often each action ran in the stretch from `from` to `to`, and what share of the steps fell into each quarter. */
export function storyFeatures(steps: readonly { name: string; time: number }[], from: number, to: number): Features {
  const features: Features = new Map();
  for (const { name, time } of steps) {
    const quarter = Math.min(Math.max(Math.floor((4 * (time - from)) / (to - from)), 0), 3);
    add(features, `steps of ${name}`, 1);
    add(features, `share of steps in the story's ${QUARTERS[quarter]} quarter`, 1 / steps.length);
  }
  return features;
}
