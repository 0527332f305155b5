import type { GraphView } from '../../../../src-main/engine/tools/graph/explorer/views';
import type { Colour } from './shapes';

export const COLOURS = {
  background: 'var(--bg-panel)',
  card: 'var(--bg-raised)',
  rule: 'var(--border)',
  border: 'var(--border-strong)',
  text: 'var(--text)',
  muted: 'var(--text-muted)',
  faint: 'var(--text-faint)',
  goal: 'var(--success)',
  deadEnd: 'var(--error)',
  match: 'var(--warning)',
  pattern: 'var(--syntax-keyword)',
  path: 'var(--text)',
  selected: 'var(--accent)',
};

/** The colours that are least like those of goals, dead ends and patterns come first. */
const ACTION_COLOURS = [2, 1, 7, 8, 3, 4, 5].map((look) => `var(--look-${look})`);

/** The colours that differ from graph to graph. */
export interface Palette {
  history: Colour;
  /** An action that is not listed is grey. */
  actions: Map<string, Colour>;
}

/**
 * Gives the commonest actions of some views a colour each. An action's place in its file decides which, unless that one
 * is taken, so that colours seldom change while the graph does.
 */
export function actionColours(views: readonly GraphView[]): Palette['actions'] {
  const declared = [...new Set(views.flatMap(({ actions }) => actions))];
  const uses = new Map<string, number>();
  for (const { lines } of views.flatMap(({ links }) => links)) uses.set(lines[0], (uses.get(lines[0]) ?? 0) + 1);
  const commonest = declared
    .filter((name) => uses.has(name))
    .sort((one, other) => (uses.get(other) ?? 0) - (uses.get(one) ?? 0))
    .slice(0, ACTION_COLOURS.length);
  const free = new Set(ACTION_COLOURS);
  const colours = new Map<string, Colour>();
  for (const [index, name] of declared.entries()) {
    if (!commonest.includes(name)) continue;
    const wished = ACTION_COLOURS[index % ACTION_COLOURS.length];
    const [colour] = free.has(wished) ? [wished] : free;
    free.delete(colour);
    colours.set(name, colour);
  }
  return colours;
}
