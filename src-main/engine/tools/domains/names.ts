import type { Domain } from '../../pddl/model';

/** Hands out names that differ from each other and from those taken. */
export class FreshNames {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  /** The wanted name, or else that name with a number after it. */
  take(wanted: string): string {
    let name = wanted;
    for (let suffix = 2; this.taken.has(name); suffix++) name = `${wanted}${/\d$/.test(wanted) ? '-' : ''}${suffix}`;
    this.taken.add(name);
    return name;
  }
}

export function namesOf(items: readonly { name: string }[]): string[] {
  return items.map(({ name }) => name);
}

/** Joins words as `a, b and c`. */
export function listText(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** What a designer can pin: the predicates, functions and types of the level that others are derived from. */
export function pinnableNames({ predicates, functions, types }: Domain): string[] {
  return [...new Set(namesOf([...predicates, ...functions, ...types]))];
}
