import type { Core, EdgeSingular, NodeSingular, Position } from 'cytoscape';
import { tokenColour } from '../../../shell/theme/theme';
import { FONT, NODE_SIZE, STUB_LENGTH } from './style';

const MARGIN = 20;
const ARROW = 'M0 0L-8 -4L-8 4Z';

type Attributes = Record<string, string | number>;

/** Returns the graph as SVG, as it is drawn. The serialiser escapes all text. */
export function svgOf(cy: Core): string {
  const { x1, y1, w, h } = cy.elements().boundingBox();
  const [x, y, width, height] = [x1 - MARGIN, y1 - MARGIN, w + 2 * MARGIN, h + 2 * MARGIN].map(Math.round);
  const frame = {
    width,
    height,
    viewBox: `${x} ${y} ${width} ${height}`,
    'font-family': FONT,
    'text-anchor': 'middle',
  };
  const svg = element('svg', frame, [
    element('rect', { x, y, width, height, fill: tokenColour('--bg-panel') }),
    ...cy.edges().map(edgeOf),
    ...cy.nodes().map(nodeOf),
  ]);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svg)}\n`;
}

function element(name: string, attributes: Attributes, children: (Element | string)[] = []): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    made.setAttribute(key, String(typeof value === 'number' ? Math.round(value * 100) / 100 : value));
  }
  // XML cannot hold most control characters, escaped or not.
  const writable = (text: string): string => text.replace(/(?!\n)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
  for (const child of children) made.append(typeof child === 'string' ? writable(child) : child);
  return made;
}

function labelOf(drawn: NodeSingular | EdgeSingular, { x, y }: Position): Element[] {
  const size = drawn.numericStyle('font-size');
  const pitch = size * drawn.numericStyle('line-height');
  const lines = String(drawn.data('label')).split('\n');
  return lines.filter(Boolean).map((line, index) => {
    const baseline = y + (index - (lines.length - 1) / 2) * pitch + size * 0.35;
    return element('text', { x, y: baseline, 'font-size': size, fill: drawn.style('color') }, [line]);
  });
}

function nodeOf(node: NodeSingular): Element {
  const { x, y } = node.position();
  const box = element('rect', {
    ...NODE_SIZE,
    x: x - NODE_SIZE.width / 2,
    y: y - NODE_SIZE.height / 2,
    rx: 8,
    fill: node.style('background-color'),
    'fill-opacity': node.numericStyle('background-opacity'),
    stroke: node.style('border-color'),
    'stroke-width': node.numericStyle('border-width'),
    'stroke-dasharray': node.hasClass('expandable') ? '4 2' : 'none',
  });
  return element('g', { class: 'state' }, [
    element('title', {}, [node.data('title')]),
    box,
    ...labelOf(node, { x, y }),
  ]);
}

function edgeOf(edge: EdgeSingular): Element {
  const [from, to] = [edge.sourceEndpoint(), edge.targetEndpoint()];
  const hasStub = edge.hasClass('primary');
  const between = (hasStub ? edge.segmentPoints() : edge.controlPoints()) ?? [];
  const last = between.at(-1) ?? from;
  const point = ({ x, y }: Position): string => `${Math.round(x)} ${Math.round(y)}`;
  const command = hasStub ? 'L' : 'LQC'[between.length];
  const colour = edge.style('line-color');
  const angle = Math.round((Math.atan2(to.y - last.y, to.x - last.x) * 180) / Math.PI);
  const label = hasStub ? labelOf(edge, { x: to.x - STUB_LENGTH / 2, y: to.y }) : [];
  return element('g', { class: 'action' }, [
    element('title', {}, [edge.data('title')]),
    element('path', {
      d: `M${point(from)}${command}${[...between, to].map(point).join(' ')}`,
      fill: 'none',
      stroke: colour,
      'stroke-width': edge.numericStyle('width'),
      'stroke-opacity': edge.numericStyle('line-opacity'),
    }),
    element('path', { d: ARROW, fill: colour, transform: `translate(${point(to)}) rotate(${angle})` }),
    ...(edge.hasClass('labelled') ? labelOf(edge, edge.midpoint()) : label),
  ]);
}
