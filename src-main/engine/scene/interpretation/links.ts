import type { Call } from '../../pddl/model';
import type { SceneLink } from '../scene';
import type { PredicateMeaning } from './meanings';

export const LINK_KINDS = ['path', 'mark', 'tie'] as const;

/** No layout has this many objects, so two indices make one number. */
const PAIRS = 2 ** 26;

/** The paths, marks and ties among `facts`. A path that goes both ways is listed once. */
export function linksOf(
  facts: Call[],
  senses: Map<string, PredicateMeaning>,
  indexOf: (name: string) => number | undefined,
): SceneLink[] {
  const byName = new Map<string, Map<number, SceneLink>>();
  const mutual = new Set<string>();
  for (const { name, terms } of facts) {
    const sense = senses.get(name);
    if (sense?.kind !== 'path' && sense?.kind !== 'mark' && sense?.kind !== 'tie') continue;
    const from = indexOf(terms['from' in sense ? sense.from : sense.subject]);
    const to = indexOf(terms['from' in sense ? sense.to : sense.holder]);
    if (from === undefined || to === undefined || from === to) continue;
    const links = byName.get(name) ?? new Map<number, SceneLink>();
    byName.set(name, links);
    const back = links.get(to * PAIRS + from);
    if (back) {
      back.oneWay = false;
      mutual.add(name);
    } else if (!links.has(from * PAIRS + to)) {
      links.set(from * PAIRS + to, {
        from,
        to,
        kind: sense.kind,
        name,
        oneWay: !('bothWays' in sense && sense.bothWays),
      });
    }
  }
  return [...byName].flatMap(([name, links]) =>
    mutual.has(name) ? [...links.values()] : thinOrder([...links.values()]),
  );
}

/** An order that lists every pair, as floors above floors do, is drawn as its steps alone. */
function thinOrder(links: SceneLink[]): SceneLink[] {
  const later = new Map<number, number>();
  for (const { from, to } of links) {
    later.set(from, (later.get(from) ?? 0) + 1);
    later.set(to, later.get(to) ?? 0);
  }
  const gap = ({ from, to }: SceneLink): number => (later.get(from) ?? 0) - (later.get(to) ?? 0);
  const isOrder =
    later.size > 3 && links.length === (later.size * (later.size - 1)) / 2 && links.every((link) => gap(link) > 0);
  return isOrder ? links.filter((link) => gap(link) === 1) : links;
}
