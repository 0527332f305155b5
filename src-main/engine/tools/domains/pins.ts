import type { Domain } from '../../pddl/model';
import { namesOf } from './names';

/** What a designer can pin: the predicates, functions and types of the level that others are derived from. */
export function pinnableNames({ predicates, functions, types }: Domain): string[] {
  return [...new Set(namesOf([...predicates, ...functions, ...types]))];
}
