import type { Core, ElementDefinition, Position } from 'cytoscape';
import type { EdgeView, GraphView, NodeView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { NODE_SIZE, STUB_LENGTH } from './style';

const NODE_LINE_LENGTH = 34;
const EDGE_LINE_LENGTH = 31;
/** With more edges than this, only the primary and the marked edges always show their action. */
const MOST_LABELLED_EDGES = 24;
const DIRECTIONS = ['backward', 'level', 'forward'];

type Definition = ElementDefinition & { data: { id: string }; classes: string[] };

/** Changes only the elements that differ, since Cytoscape is slow to make them. */
export function showElements(cy: Core, view: GraphView): void {
  const wanted = new Map(definitionsOf(view).map((definition) => [definition.data.id, definition]));
  cy.batch(() => {
    cy.remove(cy.elements().filter((element) => !wanted.has(element.id())));
    const added: Definition[] = [];
    for (const [id, definition] of wanted) {
      const element = cy.getElementById(id);
      const shown = JSON.stringify(definition);
      if (element.empty()) added.push({ ...definition, scratch: { shown } });
      else if (element.scratch('shown') !== shown) {
        element.scratch('shown', shown).data(definition.data).classes(definition.classes);
        if (definition.position) element.position(definition.position);
      }
    }
    cy.add(added);
  });
}

function clipped(lines: string[], length: number): string {
  return lines.map((line) => (line.length > length ? `${[...line].slice(0, length - 1).join('')}…` : line)).join('\n');
}

function definitionsOf({ nodes, links, selection }: GraphView): Definition[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const selected = String(selection?.state);
  const isLabelled = ({ source, marks }: EdgeView): boolean =>
    links.length <= MOST_LABELLED_EDGES || marks.length > 0 || source === selected;
  return [
    ...nodes.map(
      ({ id, state, x, y, lines, role, marks }): Definition => ({
        data: { id, state, label: clipped(lines, NODE_LINE_LENGTH), title: lines.join('\n') },
        position: { x, y },
        classes: [role, ...marks],
      }),
    ),
    ...links.flatMap((link) => {
      const [from, to] = [byId.get(link.source), byId.get(link.target)];
      return from && to ? [edgeOf(link, from, to, isLabelled(link))] : [];
    }),
  ];
}

function edgeOf(
  { id, source, target, lines, marks }: EdgeView,
  from: NodeView,
  to: NodeView,
  isLabelled: boolean,
): Definition {
  const stub = marks.includes('primary') && from.x < to.x;
  const label = clipped(lines, EDGE_LINE_LENGTH);
  const classes = [
    ...marks.filter((mark) => mark !== 'primary'),
    ...(stub ? ['primary'] : isLabelled ? ['labelled'] : []),
    ...(from === to || stub ? [] : [DIRECTIONS[Math.sign(to.x - from.x) + 1]]),
  ];
  const data = { id, source, target, label, stub, action: lines[0], title: lines.join(' ') };
  return { data: stub ? { ...data, ...bendOf(from, to) } : data, classes };
}

/**
 * Returns where an edge bends to run level, in Cytoscape's terms: a share along the line between the two centres, and a
 * distance from it.
 */
function bendOf(from: Position, to: Position): { weight: number; distance: number } {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bendX = dx - NODE_SIZE.width / 2 - STUB_LENGTH;
  const length = Math.hypot(dx, dy);
  return { weight: (bendX * dx + dy * dy) / length ** 2, distance: (dy * dx - bendX * dy) / length };
}
