import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { callFromText, callText } from '../../../../../src-main/engine/pddl/model';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { trailOf } from '../../../../../src-main/engine/regions/planning/inspection/trail';
import { GraphSession } from '../../../../../src-main/engine/tools/graph/explorer/graph-session';
import { trailPlan } from '../../../../../src-main/engine/tools/graph/export/pddl-export';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { rovers, worldAt } from './graphs';

const { source } = readProjectSource('resources/examples/rovers');
const workbench = new GraphSession();
workbench.load(source, true);

const explore = (request = {}) =>
  workbench.generate({ level: 1, windowSize: 2000, historySteps: 50, ...request }, UNWATCHED);
const statesOf = ({ nodes }) => nodes.filter(({ state }) => state !== undefined);
const marked = (items, mark) => items.filter(({ marks }) => marks.includes(mark));

/** Every edge joins two nodes of the view, and no id occurs twice. */
function soundView(explorer) {
  const view = explorer.view();
  const ids = new Set(view.nodes.map(({ id }) => id));
  expect(view.links.filter(({ source, target }) => !ids.has(source) || !ids.has(target))).toEqual([]);
  expect(new Set([...ids, ...view.links.map(({ id }) => id)]).size).toBe(view.nodes.length + view.links.length);
  for (const column of view.columns.keys()) {
    const rows = view.nodes.flatMap((node) => (node.column === column ? [node.row] : [])).sort((a, b) => a - b);
    expect(rows.filter((row, index) => row - rows[index - 1] < 0.999)).toEqual([]);
  }
  expect(view.groups.flatMap(({ nodes }) => nodes).filter((id) => !ids.has(id))).toEqual([]);
  return view;
}

function worldAfter(...turns: string[][]) {
  const world = new GroundedSimulation(rovers(), { seed: 1 });
  world.setLevel(1);
  for (const turn of turns) world.step(turn.map((text) => world.running.findAction(callFromText(text))));
  return world;
}

it('shows each state as its difference from its parent, and each edge as its action', () => {
  const { nodes, links } = soundView(explore({ depth: 2 }));
  expect([nodes.length, links.length, marked(links, 'primary').length]).toEqual([40, 48, 39]);
  const edge = links.find(
    ({ source, lines }) => source === '0' && lines.join(' ') === 'move rover1 waypoint6 waypoint3',
  );
  expect(nodes.find(({ id }) => id === edge.target).lines.toSorted()).toEqual([
    '+ (at rover1 waypoint3)',
    '+ (been-at rover1 waypoint3)',
    '− (at rover1 waypoint6)',
  ]);
});

it('moves a small window on a large graph to a state found by a condition, with its shortest path', () => {
  const explorer = explore({ depth: 7, windowSize: 100 });
  const first = soundView(explorer);
  expect(statesOf(first)).toHaveLength(100);
  expect(first.columns.reduce((sum, { states }) => sum + states, 0)).toBe(first.states);
  expect(first.nodes.filter(({ role }) => role === 'fold').map(({ lines }) => lines[0])).toEqual([
    'Depth 4',
    'Depth 5',
    'Depth 6',
    'Depth 7',
  ]);
  expect(explorer.find('(exists (?s - sample) (stored ?s))', UNWATCHED)).toBeUndefined();
  explorer.markPath(explorer.matches.states[0], UNWATCHED);
  const { nodes, links, selection } = soundView(explorer);
  expect(selection.path.map((step) => callFromText(step).name).join(' ')).toBe(
    'move take-sample move move drop-sample',
  );
  expect(marked(links, 'path')).toHaveLength(5);
  expect(marked(marked(nodes, 'match'), 'selected')).toHaveLength(1);
  expect(nodes.length).toBeLessThanOrEqual(100);
  expect(explorer.find('(storred sample1)', UNWATCHED)).toMatch(/^Column 2: .*stored/);
  expect(explorer.matches).toBeUndefined();
});

it('expands beyond the graph to the same states as generating deeper', () => {
  const explorer = explore({ depth: 0 });
  for (let id = 0; id < 7; id++) explorer.expand(id);
  const { nodes, links, states } = soundView(explorer);
  expect([states, nodes.length, links.length]).toEqual([1, 40, 48]);
});

it('never shows more than 2,000 states, however many are expanded', () => {
  const explorer = explore({ depth: 6 });
  explorer.expand(1999);
  expect(statesOf(soundView(explorer)).length).toBeLessThanOrEqual(2000);
  expect(marked(marked(explorer.view().nodes, 'selected'), 'expandable')).toEqual([]);
});

describe('a history', () => {
  const there = '(move rover1 waypoint6 waypoint3)';
  const back = '(move rover1 waypoint3 waypoint6)';
  const world = worldAfter([there, '(move rover2 waypoint6 waypoint7)'], [back], [there], [back]);
  const trail = trailOf(world, 1);

  it.each([false, true])('is drawn on the graph and beyond it (tree: %s)', (tree) => {
    const explorer = explore({ depth: 1, tree });
    explorer.trace({ trail, moment: 'now' });
    const { nodes, links } = soundView(explorer);
    expect(marked(links, 'history')).toHaveLength(5);
    expect(marked(nodes, 'history')).toHaveLength(tree ? 6 : 5);
    const [{ state }] = marked(nodes, 'current');
    expect(explorer.snapshot(state).facts.map(callText)).toEqual(
      world.running.snapshot(world.state).facts.map(callText),
    );
    explorer.markPath(state, UNWATCHED);
    expect(explorer.view().selection.path).toHaveLength(3);
  });

  it('leads up to a graph that starts in its middle, and on from there', () => {
    const [first] = world.history.roots;
    const explorer = explore({ depth: 1, start: world.running.snapshot(first.after) });
    explorer.trace({ trail, moment: { turnId: first.id, side: 'after' } });
    const { nodes } = soundView(explorer);
    const [initial] = nodes.toSorted((a, b) => a.column - b.column || a.row - b.row);
    expect([initial.lines, marked(nodes, 'current')[0].state]).toEqual([['Initial state'], 0]);
    explorer.markPath(initial.state, UNWATCHED);
    expect(explorer.view().selection).toMatchObject({
      depth: -2,
      path: { fault: expect.stringContaining('No actions') },
    });
  });

  it('takes one column beyond the graph, folded except around the selected state', () => {
    const long = worldAfter();
    for (let turn = 0; turn < 25; turn++) long.step();
    const explorer = explore({ depth: 1, tree: true });
    explorer.trace({ trail: trailOf(long, 1), moment: 'now' });
    const { nodes, columns } = soundView(explorer);
    const tail = nodes.filter(({ column }) => column === 2);
    expect(columns.map(({ kind }) => kind)).toEqual(['depth', 'depth', 'history']);
    expect(tail.map(({ role }) => role === 'fold')).toEqual([false, false, false, true, false, false, false]);
    expect(tail[3].lines).toEqual([`${columns[2].states - 6} more states`]);
    expect(tail[6].marks).toContain('current');
    explorer.select(tail[3].opens);
    const opened = soundView(explorer);
    expect([opened.columns.length, marked(opened.nodes, 'selected').length]).toEqual([3, 1]);
    expect(opened.nodes.filter(({ role }) => role === 'fold')).toHaveLength(2);
  });

  it('is a plan only at a level whose actions tell it', () => {
    expect(trailPlan(workbench.level(1), trail)).toMatch(/^; turn 1\n\(move rover1 .*; cost = 5\n$/s);
    const finer = worldAfter();
    finer.setLevel(2);
    finer.step();
    expect(() => trailPlan(workbench.level(1), trailOf(finer, 1))).toThrow('Turn 1 has no actions at level 1');
  });
});

it('joins the history to the graph in a world with a clock', () => {
  const path = 'resources/examples/smugglers';
  const world = new GroundedSimulation(worldAt(path), { seed: 1 });
  world.setLevel(1);
  for (let turn = 0; turn < 8; turn++) world.step();
  const session = new GraphSession();
  session.load(readProjectSource(path).source, true);
  const start = world.running.snapshot(world.state);
  const explorer = session.generate({ level: 1, start, depth: 1, windowSize: 100, historySteps: 6 }, UNWATCHED);
  explorer.trace({ trail: trailOf(world, 1), moment: 'now' });
  const { nodes, columns } = soundView(explorer);
  expect(marked(nodes, 'current')).toMatchObject([{ state: 0 }]);
  expect(columns.map(({ kind }) => kind)).toEqual(['history', 'depth', 'depth']);
});

it('draws patterns as named groups that share no state, or all those of one kind', () => {
  const explorer = explore({ depth: 4, oneAgent: true });
  const { groups } = soundView(explorer);
  const members = groups.flatMap(({ nodes }) => nodes);
  expect(groups.map(({ name }) => name)).toContain('diamond: move + take-image');
  expect(new Set(members).size).toBe(members.length);
  explorer.highlight(0);
  expect(soundView(explorer).groups.map(({ row }) => row)).toEqual([0, 0, 0, 0, 0, 0]);
});

it('collapses diamonds into their macro, and back', () => {
  const explorer = explore({ depth: 4, oneAgent: true });
  const whole = soundView(explorer);
  const [{ count, macros: offered }] = explorer.patterns(UNWATCHED).rows();
  expect(offered.map(({ text }) => text.match(/\(:action \S+/)[0]).sort()).toEqual([
    '(:action move-then-take-image',
    '(:action take-image-then-move',
  ]);
  explorer.highlight(0, 2);
  expect(marked(soundView(explorer).nodes, 'pattern')).toHaveLength(4);
  explorer.highlight(0);
  expect(marked(explorer.view().links, 'pattern').length).toBeGreaterThan(3 * count);
  explorer.highlight(undefined);
  explorer.collapse(0, true);
  const { nodes } = soundView(explorer);
  const macros = nodes.filter(({ role }) => role === 'macro');
  expect(macros).toHaveLength(6);
  for (const { lines } of macros) expect(lines[0]).toMatch(/^(move-then-take-image|take-image-then-move)$/);
  expect(nodes.length).toBeLessThan(whole.nodes.length);
  explorer.collapse(0, false);
  expect(explorer.view()).toEqual(whole);
});

it('keeps the last good project, but not for another one', () => {
  const other = new GraphSession();
  const broken = { files: { ...source.files, 'level-1.pddl': '(define (domain rovers) (:action' } };
  other.load(source, true);
  expect(other.load(broken, false)).toHaveLength(3);
  expect(() => other.load(broken, true)).toThrow(/^level-1\.pddl:1:/);
});
