import type { Css, EdgeSingular, StylesheetJson } from 'cytoscape';
import { levelColour, tokenColour } from '../../../shell/theme/theme';

export const NODE_SIZE = { width: 190, height: 48 };
/** The length of the level part of a primary edge, which shows its action. */
export const STUB_LENGTH = 170;
const FARTHEST_TEXT_ZOOM = 0.2;
export const FONT = 'Inter Variable, system-ui, sans-serif';

const TEXT: Css.Node & Css.Edge = {
  'font-family': FONT,
  'text-wrap': 'wrap',
  'text-max-width': '400px',
  'line-height': 1.25,
  'overlay-opacity': 0,
};

function nodeStyles(level: number): StylesheetJson {
  const tinted = (colour: string): Css.Node => ({
    'border-color': colour,
    'background-color': colour,
    'background-opacity': 0.16,
  });
  const ring = (colour: string): Css.Node => ({ 'outline-color': colour, 'outline-width': 3, 'outline-offset': 2 });
  return [
    {
      selector: 'node',
      style: {
        ...TEXT,
        ...NODE_SIZE,
        shape: 'round-rectangle',
        label: 'data(label)',
        'font-size': 11,
        'text-valign': 'center',
        color: tokenColour('--text'),
        'background-color': tokenColour('--bg-raised'),
        'border-color': tokenColour('--text-faint'),
        'border-width': 1,
      },
    },
    { selector: 'node.expandable', style: { 'border-style': 'dashed' } },
    { selector: 'node.history', style: { 'border-color': levelColour(level), 'border-width': 2 } },
    { selector: 'node.goal', style: tinted(tokenColour('--success')) },
    { selector: 'node.dead-end', style: tinted(tokenColour('--error')) },
    { selector: 'node.pattern, node.macro', style: { ...tinted(tokenColour('--syntax-keyword')), 'border-width': 2 } },
    { selector: 'node.macro', style: { shape: 'cut-rectangle', 'font-weight': 600 } },
    { selector: 'node.match', style: { ...tinted(tokenColour('--warning')), 'border-width': 2 } },
    { selector: 'node.path', style: { 'border-color': tokenColour('--accent'), 'border-width': 2 } },
    {
      selector: 'node.current',
      style: { ...tinted(levelColour(level)), 'background-opacity': 0.3, 'border-width': 3 },
    },
    { selector: 'node.selected', style: ring(tokenColour('--accent')) },
  ];
}

function edgeStyles(level: number): StylesheetJson {
  const strong = (colour: string): Css.Edge => ({
    width: 2.5,
    opacity: 1,
    'line-color': colour,
    'target-arrow-color': colour,
  });
  const faint = tokenColour('--text-faint');
  return [
    {
      selector: 'edge',
      style: {
        ...TEXT,
        width: 1,
        'curve-style': 'bezier',
        'control-point-step-size': 26,
        'line-color': faint,
        'line-opacity': 0.5,
        'target-arrow-shape': 'triangle',
        'target-arrow-color': faint,
        'arrow-scale': 0.8,
        'font-size': 10,
        color: tokenColour('--text-muted'),
      },
    },
    { selector: 'edge.forward', style: { 'source-endpoint': '50% 0', 'target-endpoint': '-50% 35%' } },
    { selector: 'edge.backward', style: { 'source-endpoint': '-50% -35%', 'target-endpoint': '50% -35%' } },
    { selector: 'edge.level', style: { 'curve-style': 'unbundled-bezier', 'control-point-distances': 260 } },
    {
      selector: 'edge:loop',
      style: { 'loop-direction': '90deg', 'loop-sweep': '14deg', 'control-point-step-size': 100 },
    },
    {
      selector: 'edge.primary',
      style: {
        'curve-style': 'round-segments',
        'edge-distances': 'node-position',
        'segment-weights': (edge: EdgeSingular) => edge.data('weight'),
        'segment-distances': (edge: EdgeSingular) => edge.data('distance'),
        'source-endpoint': '50% 0',
        'target-label': 'data(label)',
        'target-text-offset': STUB_LENGTH / 2 - 6,
        'line-height': 1.6,
        'line-opacity': 1,
      },
    },
    {
      selector: 'edge.labelled, edge.hovered[!stub]',
      style: {
        label: 'data(label)',
        'text-background-color': tokenColour('--bg-panel'),
        'text-background-opacity': 0.9,
        'text-background-padding': '2px',
        'line-opacity': 1,
      },
    },
    { selector: 'edge.pattern', style: strong(tokenColour('--syntax-keyword')) },
    { selector: 'edge.history', style: strong(levelColour(level)) },
    { selector: 'edge.path', style: strong(tokenColour('--accent')) },
    { selector: 'edge.hovered', style: { width: 2.5, color: tokenColour('--text'), 'z-index': 1 } },
  ];
}

/** When zoomed far out, states are solid blocks, and lines keep a width that can be seen. */
function distantStyles(level: number, distance: number): StylesheetJson {
  const solid = (colour: string): Css.Node => ({
    'background-color': colour,
    'border-color': colour,
    'border-width': 3 * distance,
  });
  const block: Css.Node = { label: '', 'background-opacity': 1, 'border-style': 'solid' };
  return [
    { selector: 'node', style: { ...block, ...solid(tokenColour('--text-faint')), 'border-width': distance / 2 } },
    { selector: 'node.goal', style: solid(tokenColour('--success')) },
    { selector: 'node.dead-end', style: solid(tokenColour('--error')) },
    { selector: 'node.pattern, node.macro', style: solid(tokenColour('--syntax-keyword')) },
    { selector: 'node.macro', style: { 'border-width': 7 * distance } },
    { selector: 'node.match', style: solid(tokenColour('--warning')) },
    { selector: 'node.history, node.current', style: solid(levelColour(level)) },
    { selector: 'node.path, node.selected', style: solid(tokenColour('--accent')) },
    { selector: 'node.current, node.selected', style: { 'border-width': 7 * distance } },
    {
      selector: 'edge',
      style: { label: '', 'target-label': '', width: distance, 'line-opacity': 0.3, 'target-arrow-shape': 'none' },
    },
    {
      selector: 'edge.pattern, edge.history, edge.path',
      style: { width: 2 * distance, 'line-opacity': 1, 'z-index': 1 },
    },
  ];
}

/**
 * Returns 1 while text can be read, and beyond that roughly the graph's units per pixel. It changes in steps, because
 * restyling is slow.
 */
export function distanceAt(zoom: number): number {
  return zoom >= FARTHEST_TEXT_ZOOM ? 1 : 2 ** Math.round(-Math.log2(zoom));
}

/** Returns the graph's styles in the colours of the present theme. */
export function stylesheet(level: number, distance: number): StylesheetJson {
  const core = { selector: 'core', style: { 'active-bg-opacity': 0 } as Css.Core };
  return [core, ...nodeStyles(level), ...edgeStyles(level), ...(distance > 1 ? distantStyles(level, distance) : [])];
}
