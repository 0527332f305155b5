/** `positions` and `setPlaces`, checked against the finest history. */
import { describe, expect, test } from 'vitest';
import { loadProject } from '../../../src-main/engine/project/loading/load';
import { PlanningDefinition } from '../../../src-main/engine/regions/planning/region/planning-definition';
import type { SiteRegion } from '../../../src-main/engine/regions/planning/region/site-region';
import { Scenes } from '../../../src-main/engine/studio/sites/scenes';
import { World as EngineWorld } from '../../../src-main/engine/world/world';
import { openWorld, type World } from '../../../src-main/library/index';
import { Dice } from '../support/dice';
import { hamlet, TWO_HAMLETS } from '../support/hamlet';
import { TILE_METRES, TOWN_PLACES, WALKERS, wellTown } from '../support/well-town';
import { example } from '../support/worlds';

const SLACK = 1e-3;
const pointsOf = (world: World) => {
  const { x, y } = world.positions();
  return Array.from(x, (_, at) => [x[at], y[at]]);
};
const apart = (one: number[], other: number[]) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** Moves the observer, lets it jump, changes the level, or leaves things as they are. */
function look(world: World, dice: Dice, frame: number) {
  const kind = dice.below(60);
  if (kind === 0) world.observe(null);
  // A rise of the whole site within a turn lets wanderers choose their step again.
  if (kind < 12 && kind > 3 && world.time % 4 === 0) world.observe([{ observability: 1 }]);
  if (kind === 2)
    world.observe([{ observability: 1, focus: [dice.pick(WALKERS), dice.pick(Object.keys(TOWN_PLACES))] }]);
  if (kind === 3) world.observe({ at: [dice.below(16), dice.below(16)], range: 5 });
  if (frame % 400 > 300) world.observe({ at: [(frame % 100) / 6, 8], range: 4 });
  if (frame % 400 === 0) world.observe(null);
}

/** Where the finest history has an agent at a time, and whether it is then standing. */
function oracleOf(world: World, agent: string, start: number[], stepSeconds: number) {
  const steps = world.story(agent).filter(({ name }) => name === 'walk');
  return (time: number) => {
    const step = steps.findLast((each) => each.time <= time);
    if (!step) return start;
    const [from, to] = step.arguments.slice(1).map((place) => TOWN_PLACES[place]);
    const share = Math.min((time - step.time) / stepSeconds, 1);
    return from.map((metres, axis) => metres + (to[axis] - metres) * share);
  };
}

describe.each([4, 12])('with steps of %i s', (stepSeconds) => {
  const speed = TILE_METRES / stepSeconds;

  function film(seed: number, settings: object, meddle?: (world: World, dice: Dice) => void) {
    const world = openWorld(wellTown(stepSeconds, settings).files, { seed });
    const dice = new Dice(seed);
    const frames = [{ time: 0, points: pointsOf(world) }];
    const levels = new Set<string>();
    for (let frame = 0; frame < 900; frame++) {
      look(world, dice, frame);
      meddle?.(world, dice);
      world.advance(dice.pick([0, 0.25, 0.5, 1, 1, 1.75, 3]));
      frames.push({ time: world.time, points: pointsOf(world) });
      levels.add([...new Set(world.positions().level)].sort().join());
    }
    world.advance(20);
    expect([...levels].sort()).toEqual(['1', '1,2', '2']);
    const errors = WALKERS.flatMap((agent) => {
      const at = world.roster().indexOf(agent);
      const oracle = oracleOf(world, agent, frames[0].points[at], stepSeconds);
      return frames.map(({ time, points }) => apart(points[at], oracle(time)));
    });
    const excess = frames
      .slice(1)
      .flatMap(({ time, points }, before) =>
        points.map((point, at) => apart(point, frames[before].points[at]) - speed * (time - frames[before].time)),
      );
    return { errors, excess };
  }

  test.each([1, 2])('everybody is where the finest history has them, whatever the focus does (seed %i)', (seed) => {
    const { errors, excess } = film(seed, { weights: { walk: 0.1, draw: 0, pour: 0, flood: 0 } });
    expect(Math.max(...errors)).toBeLessThan(SLACK);
    expect(Math.max(...excess)).toBeLessThan(SLACK);
  });

  test.each([3, 4, 5])('nobody jumps where steps that were shown are taken back (seed %i)', (seed) => {
    const { errors, excess } = film(seed, {}, (world, dice) => {
      const { action, level } = world.agent(dice.pick(WALKERS));
      const isUnderWay = action?.name === 'walk' && world.time < action.start + 4;
      if (dice.chance(5) && isUnderWay && level === 2) world.deny(action.text);
      if (dice.chance(2)) world.observe([{ observability: 1 }]);
      if (dice.chance(1)) world.set('(flooded t4-2)');
    });
    expect(Math.max(...excess)).toBeLessThan(SLACK);
    expect(Math.max(...errors)).toBeGreaterThan(SLACK);
    expect(Math.max(...errors)).toBeLessThan(2.5 * TILE_METRES);
    expect(errors.filter((error) => error < SLACK).length / errors.length).toBeGreaterThan(0.8);
  });
});

test.each([
  ['errands', wellTown()],
  ['two sites', hamlet(TWO_HAMLETS)],
  ['searched levels', example('smugglers')],
])('looking at agents changes nothing about a run with %s', (name, { files }) => {
  const [watched, alone] = [true, false].map((isWatched) => {
    const world = openWorld(files, { seed: 7 });
    const dice = new Dice(7);
    const [{ name: site }] = world.sites();
    const names = openWorld(files).roster();
    for (let frame = 0; frame < 120; frame++) {
      const agent = dice.pick(names);
      if (dice.chance(8)) world.observe([{ site, observability: dice.pick([0, 1]) }]);
      if (name === 'errands' && dice.chance(10)) world.observe([{ observability: 1, focus: [agent] }]);
      if (name === 'errands' && dice.chance(5)) world.set('(flooded t4-2)');
      if (name === 'errands' && dice.chance(10)) world.act(dice.pick(world.possibleActions('hero')).text);
      if (name === 'errands' && dice.chance(5)) world.redraw();
      if (isWatched) world.positions();
      world.advance(dice.below(name === 'errands' ? 12 : 150));
      if (isWatched) expect(world.agent(agent).level).toBe(world.positions().level[names.indexOf(agent)]);
    }
    return [world.history(site), world.facts(site), world.counters()];
  });
  expect(watched).toEqual(alone);
});

test('an agent whom the game puts elsewhere is there at once', () => {
  const world = openWorld(wellTown().files);
  world.advance(9);
  expect(world.agent('hero').position).toEqual([0, 0]);
  world.set('(at hero t1-0)');
  expect(world.agent('hero').position).toEqual([3, 0]);
  world.perform('(walk hero t1-0 t1-1)');
  world.advance(3.5);
  expect(world.agent('hero').position).toEqual([3, 3]);
});

test('a traveller walks out of one gate, along the road and in at the other', () => {
  const world = openWorld(hamlet(TWO_HAMLETS).files);
  const names = world.roster();
  expect(names.filter((name) => name.endsWith('cal'))).toEqual(['cal']);
  expect(world.roster('West').every((name) => name === 'cal' || name.startsWith('West/'))).toBe(true);
  let [last, longest] = [pointsOf(world)[names.indexOf('cal')], 0];
  const sites = [];
  for (let frame = 0; frame < 2200; frame++) {
    world.advance(5);
    const point = pointsOf(world)[names.indexOf('cal')];
    const { site = 'the road', position } = world.agent('cal');
    expect(position).toEqual(point);
    if (sites.at(-1) !== site) sites.push(site);
    [last, longest] = [point, Math.max(longest, apart(point, last))];
  }
  expect(sites.slice(0, 4)).toEqual(['East', 'the road', 'West', 'the road']);
  expect(longest).toBeLessThan(5 * 2);
});

test('on searched levels nobody jumps when the level changes, and those in a pool have no position', () => {
  const world = openWorld(example('smugglers').files);
  const names = world.roster();
  let last = pointsOf(world);
  let [longest, walked] = [0, 0];
  for (let frame = 0; frame < 1500; frame++) {
    if (frame % 500 === 400) world.observe([{ observability: frame === 900 ? 0 : 1 }]);
    world.advance(10);
    const points = pointsOf(world);
    const moves = points.map((point, at) => apart(point, last[at]) || 0);
    [last, longest, walked] = [points, Math.max(longest, ...moves), moves.reduce((sum, each) => sum + each, walked)];
  }
  expect(walked).toBeGreaterThan(100);
  expect(longest).toBeLessThan(3);
  const { x, level } = world.positions();
  const waiting = names.filter((_, at) => level[at] === 0);
  expect(waiting).toHaveLength(2);
  expect(x[names.indexOf(waiting[0])]).toBeNaN();
});

describe('coordinates', () => {
  test("the game's own replace the project's, and are saved", () => {
    const { files } = wellTown();
    const world = openWorld(files);
    world.setPlaces({ 'T5-0': [100, -7] });
    for (const each of [world, openWorld(files, { saved: world.save() })])
      expect([each.agent('kit').position, each.agent('hero').position]).toEqual([
        [100, -7],
        [0, 0],
      ]);
  });

  test('a bad name or number is refused, and moves nothing', () => {
    const world = openWorld(wellTown().files);
    expect(() => world.setPlaces({ 't5-0': [1, 1], t5_1: [2, 2] })).toThrow(/no place "t5_1"; did you mean "t5-1"/);
    expect(() => world.setPlaces({ 't5-0': [1, Number.NaN] })).toThrow(/places/);
    expect(world.agent('kit').position).toEqual([15, 0]);
  });

  test.each([
    ['one site', {}],
    ['turned sites', { ...TWO_HAMLETS, scene: { land: { turnSites: true } } }],
  ])("the preview draws the game's, among %s", (_, settings) => {
    const { project } = loadProject(hamlet(settings));
    const world = new EngineWorld(new PlanningDefinition(project));
    const scenes = new Scenes(project, new Map());
    const region = world.regions.at(-1) as SiteRegion;
    const placesIn = (shown: Scenes) => shown.layoutOf(region.name).objects.filter(({ role }) => role === 'place');
    const [moved, other] = placesIn(scenes);
    region.coordinates.set([[moved.name, 70, -40]]);
    const [drawn, kept] = placesIn(scenes.of(world));
    expect(apart(drawn.home, [70, -40])).toBeLessThan(SLACK);
    expect(apart(kept.home, other.home)).toBeLessThan(SLACK);
    expect(scenes.of(world)).toBe(scenes.of(world));
  });

  test('without any, they are those that the preview draws, at each site', () => {
    const source = hamlet(TWO_HAMLETS);
    const world = openWorld(source.files);
    for (const { name, scene } of new Scenes(loadProject(source).project, new Map()).view.country.sites) {
      const { place, position } = world.agent(`${name}/hero`);
      expect(apart(position, scene.objects.find((each) => each.name === place).home)).toBeLessThan(SLACK);
    }
  });
});
