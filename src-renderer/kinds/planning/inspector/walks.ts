/** Finds the walks among an agent's steps, so that each can be told in one line. */
import type { ActionView } from '../../../../src-main/engine/regions/planning/site/views';
import { objectsOf } from '../../../run/wording';

/** A line names at most this many places. */
const MOST_PLACES = 4;

/** Where two steps of one action have the place that is left and the place that is reached, among their objects. */
function linkOf(step: ActionView, next: ActionView): { from: number; to: number } | undefined {
  if (step.call.name !== next.call.name) return undefined;
  const [before, after] = [objectsOf(step), objectsOf(next)];
  const links = before.flatMap((place, to) =>
    after.flatMap((other, from) => (from !== to && other === place && after[to] !== place ? [{ from, to }] : [])),
  );
  // A step that goes straight back links both ways, and a place of departure is usually declared first.
  return links.find(({ from, to }) => from < to) ?? links.at(0);
}

/** Groups steps, so that each one that starts where the last one ended is in the same group. */
export function groupWalks<Item extends { step: ActionView }>(items: readonly Item[]): Item[][] {
  const groups: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index > 0 && linkOf(items[index - 1].step, item.step)) groups[groups.length - 1].push(item);
    else groups.push([item]);
  }
  return groups;
}

/** As `walk home → bridge → field`. A long walk leaves out its middle. */
export function walkText(steps: readonly ActionView[]): string {
  const [first, second] = steps;
  const link = second && linkOf(first, second);
  if (!link) return first.sentence ?? [first.call.name, ...objectsOf(first)].join(' ');
  const places = [objectsOf(first)[link.from], ...steps.map((step) => objectsOf(step)[link.to])];
  const named = places.length > MOST_PLACES ? [...places.slice(0, 2), '…', places[places.length - 1]] : places;
  return `${first.call.name} ${named.join(' → ')}`;
}
