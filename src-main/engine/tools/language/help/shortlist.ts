import type { Place } from '../../../pddl/diagnostic';
import type { Completion, Completions } from '../analysis/results';

const MOST_ITEMS = 200;

/** The editor filters a short list itself. Of a long one it gets only what holds the typed text. */
export function shortlist(items: Completion[], typed: string, place: Place): Completions {
  if (items.length <= MOST_ITEMS) return { place, items, incomplete: false };
  const wanted = typed.toLowerCase();
  const starting = items.filter(({ label }) => label.startsWith(wanted));
  const holding = items.filter(({ label }) => label.indexOf(wanted) > 0);
  return { place, items: [...starting, ...holding].slice(0, MOST_ITEMS), incomplete: true };
}
