import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../../../src-main/engine/base/job';
import { GroundedSimulation } from '../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { trailOf } from '../../../../src-main/engine/regions/planning/inspection/trail';
import { GraphSession } from '../../../../src-main/engine/tools/graph/explorer/graph-session';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { changeText } from '../../../../src-renderer/panels/graph/comparison/depth-rows';
import { framed, NEAREST, pointOf, showsAll, zoomed } from '../../../../src-renderer/panels/graph/drawing/camera';
import { captionsOf } from '../../../../src-renderer/panels/graph/drawing/captions';
import { actionColours } from '../../../../src-renderer/panels/graph/drawing/colours';
import { centredOn } from '../../../../src-renderer/panels/graph/drawing/minimap';
import { pictureOf } from '../../../../src-renderer/panels/graph/drawing/picture';
import { centreOf } from '../../../../src-renderer/panels/graph/drawing/shapes';
import { sheetOf } from '../../../../src-renderer/panels/graph/drawing/sheet';
import { worldAt } from '../../engine/tools/graph/graphs';

const SIZE = { width: 800, height: 500 };
const measure = (text, isBold) => text.length * (isBold ? 6.1 : 5.6);

function subjectOf(example, request, turns, prepare?) {
  const path = `resources/examples/${example}`;
  const session = new GraphSession();
  session.load(readProjectSource(path).source, true);
  const explorer = session.generate({ level: 1, windowSize: 400, historySteps: 100, ...request }, UNWATCHED);
  const world = new GroundedSimulation(worldAt(path), { seed: 1 });
  world.setLevel(request.level ?? 1);
  for (let turn = 0; turn < turns; turn++) world.step();
  explorer.trace({ trail: trailOf(world, request.level ?? 1), moment: 'now' });
  prepare?.(explorer);
  const view = explorer.view();
  return { view, captions: captionsOf(view), palette: { history: 'level', actions: actionColours([view]) } };
}

const rovers = subjectOf('rovers', { depth: 4, oneAgent: true }, 30);
const subjects = [
  rovers,
  subjectOf('rovers', { depth: 5 }, 4, (explorer) => explorer.markPath(300, UNWATCHED)),
  subjectOf('rovers', { depth: 4, oneAgent: true }, 0, (explorer) => {
    explorer.highlight(1);
    explorer.collapse(0, true);
  }),
  subjectOf('handover', { level: 2 }, 8, (explorer) => explorer.select(3)),
  subjectOf('smugglers', { depth: 1 }, 3),
];

const textsOf = ({ shapes }) => shapes.filter((shape) => 'text' in shape);

/** Compares every pair of texts, by their measured widths. */
function overprinted(picture) {
  const texts = textsOf(picture);
  const endOf = ({ x, text, isBold }) => x + measure(text, isBold);
  return texts.flatMap((one, index) =>
    texts
      .slice(index + 1)
      .filter((other) => Math.abs(one.y - other.y) < 13.99 && one.x < endOf(other) && other.x < endOf(one))
      .map((other) => [one.text, other.text]),
  );
}

test('no two labels overlap, at any zoom, pan and size', () => {
  const share = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
  const size = fc.record({ width: fc.integer({ min: 120, max: 1500 }), height: fc.integer({ min: 80, max: 900 }) });
  fc.assert(
    fc.property(fc.nat(subjects.length - 1), size, share, share, fc.nat(), (index, size, across, down, pick) => {
      const { nodes } = subjects[index].view;
      const pitches = { x: 0, y: 0, column: 2 * (NEAREST.column / 2) ** Math.sqrt(across), row: NEAREST.row ** down };
      const { x, y } = pointOf(pitches, nodes[pick % nodes.length]);
      const camera = { ...pitches, x: size.width / 3 - x, y: size.height * 0.7 - y };
      const picture = pictureOf(subjects[index], camera, size, measure);
      expect(textsOf(picture).length).toBeGreaterThan(0);
      expect(overprinted(picture)).toEqual([]);
    }),
    { seed: 17, numRuns: 200 },
  );
});

test('138 states and a long history fit the panel, with whole words in every column', () => {
  const { view } = rovers;
  const camera = framed(view, {}, SIZE);
  const picture = pictureOf(rovers, camera, SIZE, measure);
  expect(view.columns.map(({ kind }) => kind).join()).toBe('depth,depth,depth,depth,depth,history');
  expect(picture.minimap).toBeUndefined();
  const titles = textsOf(picture).filter(({ text }) => view.actions.includes(text));
  expect(titles.length).toBeGreaterThan(45);
  expect(new Set(titles.map(({ x }) => Math.floor((x - camera.x) / camera.column))).size).toBeGreaterThanOrEqual(5);
  expect(textsOf(picture).filter(({ text }) => text.includes('…'))).toEqual([]);
  expect(textsOf(picture).some(({ text }) => text.startsWith('diamond'))).toBe(true);
});

test('zooming keeps the pixel under the pointer, ends at full cards, and comes back to the whole graph', () => {
  const { view } = rovers;
  const node = view.nodes.find(({ column, row }) => column === 3 && row > 35);
  let camera = framed(view, {}, SIZE);
  const pixel = pointOf(camera, node);
  for (let step = 0; step < 12; step++) camera = zoomed(camera, 1.5, pixel, view, SIZE);
  expect([camera.column, camera.row]).toEqual([expect.closeTo(NEAREST.column), expect.closeTo(NEAREST.row)]);
  expect(pictureOf(rovers, camera, SIZE, measure).targetAt(pixel)).toEqual({ node });
  for (let step = 0; step < 12; step++) camera = zoomed(camera, 1 / 1.5, { x: 0, y: 0 }, view, SIZE);
  expect(showsAll(camera, view.nodes, SIZE)).toBe(true);
});

test('a press in the middle of the minimap goes to the middle of the graph', () => {
  const { view } = rovers;
  const camera = framed(view, { ids: ['1'] }, SIZE);
  const { minimap } = pictureOf(rovers, camera, SIZE, measure);
  const moved = centredOn(centreOf(minimap), view, minimap, camera, SIZE);
  const middle = { column: view.columns.length / 2, row: Math.max(...view.nodes.map(({ row }) => row)) / 2 };
  expect(pointOf(moved, middle)).toEqual({ x: expect.closeTo(400), y: expect.closeTo(267) });
});

test('an export labels every state, and has the legend', () => {
  for (const subject of subjects) {
    const { view, captions } = subject;
    const sheet = sheetOf(subject, framed(view, {}, SIZE), measure);
    const words = textsOf(sheet).map(({ text }) => text);
    expect(overprinted(sheet)).toEqual([]);
    for (const action of subject.palette.actions.keys()) {
      const titled = view.nodes.filter(({ id }) => captions.get(id).action === action);
      expect(words.filter((word) => word === action).length).toBeGreaterThan(titled.length);
    }
  }
});

test('a change of size is never rounded to none or to all', () => {
  const pairs = [
    [138, 131],
    [5, 5],
    [1000, 1001],
    [1000, 1],
    [4, 48],
    [4, undefined],
  ];
  expect(pairs.map(changeText)).toEqual(['−5%', '', '+<1%', '−99%', '×12', '']);
});
