import { existsSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { apart, exampleSource, stage, stageFiles, stageText } from './staged';

const ROADS = `(:types walker spot) (:predicates (at ?w - walker ?s - spot) (road ?a ?b - spot))
  (:action walk :parameters (?w - walker ?a ?b - spot) :precondition (and (at ?w ?a) (road ?a ?b))
    :effect (and (not (at ?w ?a)) (at ?w ?b)))`;

function stageRoads(count, edges) {
  const spots = Array.from({ length: count }, (_, at) => `s${at}`).join(' ');
  const roads = edges.map(([a, b]) => `(road s${a} s${b}) (road s${b} s${a})`).join(' ');
  return stageText(ROADS, `(:objects w - walker ${spots} - spot) (:init (at w s0) ${roads})`, { agents: ['walker'] });
}

function expectPlacesApartInsideSite({ layout }) {
  const places = layout.objects.filter(({ role }) => role === 'place');
  for (const [at, { home, size }] of places.entries()) {
    expect(apart(home, layout.site.centre) + size / 2).toBeLessThanOrEqual(layout.site.radius);
    expect(Math.min(...places.slice(0, at).map((other) => apart(home, other.home)))).toBeGreaterThan(size);
  }
}

test('the same project gives the same layout', () => {
  expect(stage(exampleSource('rovers')).layout).toEqual(stage(exampleSource('rovers')).layout);
});

test('in any graph the places lie apart and inside the site', () => {
  const graphs = fc.integer({ min: 1, max: 25 }).chain((count) => {
    const node = fc.nat(count - 1);
    return fc.tuple(fc.constant(count), fc.array(fc.tuple(node, node), { maxLength: 80, size: 'max' }));
  });
  fc.assert(
    fc.property(graphs, ([count, edges]) => expectPlacesApartInsideSite(stageRoads(count, edges))),
    { seed: 1, numRuns: 60 },
  );
});

test('a grid of 2,500 places comes out flat, with paths of about one length', () => {
  const cells = Array.from({ length: 2500 }, (_, at) => at);
  const edges = cells.flatMap((at) => [...(at % 50 < 49 ? [[at, at + 1]] : []), ...(at < 2450 ? [[at, at + 50]] : [])]);
  const homes = stageRoads(2500, edges)
    .layout.objects.slice(1)
    .map(({ home }) => home);
  const lengths = edges.map(([a, b]) => apart(homes[a], homes[b])).sort((a, b) => a - b);
  expect(lengths.at(-1) / lengths[0]).toBeLessThan(2.5);
  expect(apart(homes[0], homes[2499]) / lengths[lengths.length >> 1]).toBeGreaterThan(60);
});

test('paths that name four directions make a board', () => {
  const steps = [
    ['a', 'b', 'e', 'w'],
    ['b', 'c', 's', 'n'],
    ['c', 'd', 's', 'n'],
  ];
  const board = stageText(
    `(:types cell way) (:predicates (me ?c - cell) (next ?a ?b - cell ?w - way))
     (:action go :parameters (?a ?b - cell ?w - way) :precondition (and (me ?a) (next ?a ?b ?w)) :effect (and (not (me ?a)) (me ?b)))`,
    `(:objects a b c d - cell n s e w - way) (:init (me a) ${steps.map(([a, b, on, back]) => `(next ${a} ${b} ${on}) (next ${b} ${a} ${back})`).join(' ')})`,
  );
  const [a, b, d] = ['a', 'b', 'd'].map((name) => board.object(name).home);
  expect(board.object('a').shape).toBe('tile');
  expect([a[1], b[0]]).toEqual([b[1], d[0]]);
  expect(apart(b, d)).toBeCloseTo(2 * apart(a, b));
});

test('a position moves its object and what stands there, and nothing else', () => {
  const [before, after] = [{}, { positions: { Waypoint6: [70, -5] } }].map((scene) =>
    stage(exampleSource('rovers', scene)),
  );
  expect(after.object('waypoint6').home).toEqual([70, -5]);
  expect(after.frame().footOf('rover1')[0]).toBeGreaterThan(65);
  for (const name of ['waypoint1', 'waypoint8', 'objective3']) expect(after.object(name)).toEqual(before.object(name));
  expect(apart([70, -5], after.layout.site.centre)).toBeLessThan(after.layout.site.radius);
});

test("an object's look wins over its type's", () => {
  const { object, frame } = stage(
    exampleSource('rovers', {
      types: { rover: { shape: 'drone', color: '#112233' }, objective: { hidden: true } },
      objects: { rover2: { color: '#445566', size: 2 } },
    }),
  );
  expect(object('rover1')).toMatchObject({ shape: 'drone', color: '#112233' });
  expect(object('rover2')).toMatchObject({ shape: 'drone', color: '#445566', size: 2 * object('rover1').size });
  expect([frame().shows('objective1'), frame().linked('tie')]).toEqual([false, []]);
});

test('a region of a projection stands amid its parts', () => {
  const towns = stage({
    files: {
      'alibi.json': JSON.stringify({
        format: 1,
        kind: 'planning',
        problem: 'p.pddl',
        agents: ['walker'],
        levels: [
          { domain: '1.pddl', projection: 'towns.pddl' },
          { domain: '2.pddl', observability: 0.5 },
        ],
      }),
      '1.pddl': `(define (domain d) (:requirements :typing) (:types walker town)
        (:predicates (in-town ?w - walker ?t - town) (highway ?a ?b - town))
        (:action travel :parameters (?w - walker ?a ?b - town) :precondition (and (in-town ?w ?a) (highway ?a ?b))
          :effect (and (not (in-town ?w ?a)) (in-town ?w ?b))))`,
      'towns.pddl': `(define (projection towns) (:objects east west - town) (:predicates (part-of ?s - spot ?t - town))
        (:init (part-of a west) (part-of b west) (part-of c east) (part-of d east) (highway east west) (highway west east))
        (:derived (in-town ?w - walker ?t - town) (exists (?s - spot) (and (at ?w ?s) (part-of ?s ?t)))))`,
      '2.pddl': `(define (domain d) (:requirements :typing) ${ROADS})`,
      'p.pddl': `(define (problem p) (:domain d) (:objects w - walker a b c d - spot)
        (:init (at w a) (road a b) (road b a) (road b c) (road c b) (road c d) (road d c)) (:goal (at w d)))`,
    },
  });
  const [a, b, west] = ['a', 'b', 'west'].map((name) => towns.object(name).home);
  expect(towns.cast('region')).toEqual(['east', 'west']);
  expect(apart(west, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2])).toBeLessThan(1e-6);
  expect([1, 2].map((level) => towns.frame(level).holderOf('w'))).toEqual(['west', 'a']);
  expect([1, 2].map((level) => ['a', 'west'].map(towns.frame(level).shows))).toEqual([
    [false, true],
    [true, false],
  ]);
  expect(towns.frame(1).linked('path')).toEqual(['east - west']);
});

test('a world without objects has a site, and the observer starts beyond the proximity range', () => {
  const { site, observer } = stageText('(:predicates (lit)) (:action light :effect (lit))', '(:init)').layout;
  expect(site.radius).toBeGreaterThan(0);
  expect(Math.hypot(...observer.at)).toBeGreaterThan(120);
});

const IPC = '../shared/ipc';

describe.skipIf(!existsSync(IPC))('competition domains (skipped without ../shared/ipc)', () => {
  const staged = (folder, problem) => stageFiles(`${IPC}/${folder}/domain.pddl`, `${IPC}/${folder}/${problem}`);

  test.each([
    ['gripper', 'prob01.pddl', { ball1: 'rooma', '(at-robby)': 'rooma' }],
    ['blocks', 'probBLOCKS-17-0.pddl', { q: 'a', m: undefined }],
    ['logistics00', 'probLOGISTICS-4-0.pddl', { tru1: 'pos1', obj21: 'pos2' }],
    ['miconic', 's3-0.pddl', { p0: 'f1', '(lift-at)': 'f0' }],
    ['depot', 'p01.pddl', { crate1: 'pallet0', pallet0: 'depot0', truck0: 'distributor1' }],
    ['zenotravel', 'p02.pddl', { plane1: 'city0' }],
  ])('%s has things where its facts say', (folder, problem, holders) => {
    expect(Object.keys(holders).map(staged(folder, problem).frame().holderOf)).toEqual(Object.values(holders));
  });

  test('every domain gives something to see', () => {
    for (const folder of readdirSync(IPC).filter((name) => !name.includes('.'))) {
      const problem = readdirSync(`${IPC}/${folder}`).find((name) => name.endsWith('.plan'));
      const world = staged(folder, problem.replace('.plan', '.pddl'));
      expect(
        world.frame().anchors.some((anchor) => anchor >= 0),
        folder,
      ).toBe(true);
      expect(world.frame().offsets.every(Number.isFinite), folder).toBe(true);
      expectPlacesApartInsideSite(world);
    }
  });
});
