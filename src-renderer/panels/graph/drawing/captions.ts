/** Words the label of each state and edge, in several lengths. */

import type { EdgeView, GraphView, NodeView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { COLOURS } from './colours';
import { groupedBy } from './grouping';
import { run, type Wording } from './lettering';

export interface Caption {
  /** The name of the action that leads to the state. */
  action?: string;
  /** Its title, from the fullest wording to the shortest. */
  wordings: Wording[];
  /** The lines that a card shows under the title. */
  details: string[];
  /** All of it, for a tooltip. */
  text: string;
}

/** The captions of a view's nodes and edges, by id. A state is titled with the action that leads to it. */
export function captionsOf({ nodes, links }: GraphView): Map<string, Caption> {
  const siblings = groupedBy(links, ({ source, lines }) => `${source} ${lines[0]}`);
  const captions = new Map<string, Caption>();
  const leadingTo = new Map(links.flatMap((link) => (link.marks.includes('primary') ? [[link.target, link]] : [])));
  for (const alike of siblings.values()) {
    const telling = tellingPositions(alike, leadingTo.get(alike[0].source));
    for (const link of alike.filter(({ lines }) => lines.length > 0))
      captions.set(link.id, actionCaption(link, telling));
  }
  for (const node of nodes) captions.set(node.id, nodeCaption(node, captions.get(leadingTo.get(node.id)?.id ?? '')));
  return captions;
}

function objectsOf({ lines: [, objects] }: EdgeView): string[] {
  return objects ? objects.split(' ') : [];
}

/**
 * The positions of the objects in which some calls of one action differ. For a lone call, they are those of the objects
 * that the call `before` it did not name.
 */
function tellingPositions(alike: EdgeView[], before: EdgeView | undefined): number[] {
  const [first, ...others] = alike.map(objectsOf);
  const differing = [...first.keys()].filter((at) => others.some((objects) => objects[at] !== first[at]));
  const known = before ? objectsOf(before) : [];
  const fresh = [...first.keys()].filter((at) => !known.includes(first[at]));
  return [differing, fresh].find(({ length }) => length > 0) ?? [...first.keys()];
}

function actionCaption(link: EdgeView, telling: number[]): Caption {
  const objects = objectsOf(link);
  const name = run(link.lines[0], COLOURS.text, true);
  const fewer = telling.map((at) => objects[at]);
  const lists = [...new Set([objects, fewer, fewer.slice(-1)].map((list) => list.join(' ')))].filter(Boolean);
  const wordings = lists.flatMap((list): Wording[] => [
    [[name, run(list, COLOURS.muted)]],
    [[name], [run(list, COLOURS.muted)]],
  ]);
  return { action: name.text, wordings: [...wordings, [[name]]], details: [], text: link.lines.join(' ').trim() };
}

function nodeCaption({ lines, role }: NodeView, arrival: Caption | undefined): Caption {
  if (arrival) return { ...arrival, details: lines, text: [arrival.text, ...lines].join('\n') };
  // A state that no drawn action leads to, as after a macro, begins with its first change.
  const isPlain = role === 'fold' || /^[+−(]/.test(lines[0]);
  const title = run(lines[0], isPlain ? COLOURS.muted : COLOURS.text, !isPlain);
  const both =
    role === 'fold' && lines.length > 1 ? [[[run(lines[0], COLOURS.text, true)], [run(lines[1], COLOURS.muted)]]] : [];
  return { wordings: [...both, [[title]]], details: lines.slice(1), text: lines.join('\n') };
}
