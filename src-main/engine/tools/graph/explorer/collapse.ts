import type { Pattern, PatternShape } from '../patterns/patterns';
import type { EdgeView, NodeView } from './views';

/** `depth` decides its column. */
export type UnplacedNode = Omit<NodeView, 'column' | 'row'> & { depth: number };

export interface UnplacedGraph {
  nodes: UnplacedNode[];
  links: EdgeView[];
}

export interface Collapsible {
  shape: PatternShape;
  pattern: Pattern;
  /** Its macro's name, and what it stands for. */
  lines: string[];
}

/**
 * Puts one node between the entry and the exit of each pattern, in place of its inner states (of a clique, all), and
 * leads their other edges to it. A state that several patterns share goes to the first.
 */
export function collapse(picture: UnplacedGraph, patterns: readonly Collapsible[]): UnplacedGraph {
  const byId = new Map(picture.nodes.map((node) => [node.id, node]));
  const standIns = new Map<string, string>();
  /** For each inner state, the members of each pattern that hides it. */
  const fellows = new Map<string, Set<string>[]>();
  const macros: UnplacedNode[] = [];
  const through: EdgeView[] = [];
  for (const { shape, pattern, lines } of patterns) {
    const members = pattern.states.map(String);
    const inner = shape === 'clique' ? members : members.slice(1, -1);
    const id = `${shape} ${members.join(' ')}`;
    const first = byId.get(inner[0]);
    if (!first || !members.every((member) => byId.has(member)) || macros.some((macro) => macro.id === id)) continue;
    const marks = first.marks.filter((mark) => mark === 'pattern');
    macros.push({ id, depth: first.depth, lines, role: 'macro', marks });
    const memberSet = new Set(members);
    for (const state of inner) {
      if (!standIns.has(state)) standIns.set(state, id);
      fellows.set(state, [...(fellows.get(state) ?? []), memberSet]);
    }
    if (shape === 'clique') continue;
    through.push(
      { id: `into ${id}`, source: members[0], target: id, lines: [], marks: [...marks, 'primary'] },
      { id: `out of ${id}`, source: id, target: members[members.length - 1], lines: [], marks },
    );
  }
  const hides = (inner: string, other: string): boolean => (fellows.get(inner) ?? []).some((all) => all.has(other));
  const kept = picture.links.filter(({ source, target }) => !hides(source, target) && !hides(target, source));
  const nodes = [...picture.nodes.filter(({ id }) => !standIns.has(id)), ...macros];
  return { nodes, links: [...kept, ...through].map((link) => redirected(link, standIns)) };
}

function redirected(link: EdgeView, standIns: ReadonlyMap<string, string>): EdgeView {
  const [source, target] = [link.source, link.target].map((end) => standIns.get(end) ?? end);
  if (source === link.source && target === link.target) return link;
  const marks = link.marks.filter((mark) => mark !== 'primary' || target === link.target);
  return { ...link, id: `${link.id} as ${source}>${target}`, source, target, marks };
}
