import { describe, expect, it } from 'vitest';
import { Random } from '../../../../src-main/engine/base/random';
import { HIGH, lotsOf } from '../../../../src-main/engine/studio/city/floors';
import { ProjectAnalysis } from '../../../../src-main/engine/tools/language/analysis/analysis';
import { alsoInMaps } from '../../../../src-main/engine/tools/language/analysis/inner-project';
import { hover } from '../../../../src-main/engine/tools/language/help/hover';
import { addCrowdMap } from '../../../../src-main/engine/tools/language/levels/add-crowd-map';
import { World } from '../../../../src-main/engine/world/world';
import { readProject } from '../../../../src-main/library/node';
import { stepTo } from '../../../../src-renderer/kinds/city/model/obstacles';
import { openStudio } from '../../support/studio';
import { withSettings } from '../../support/worlds';

const market = { files: readProject('docs/examples/market') };
const rows = String(market.files['streets/map.txt']).trim().split('\n');
const ALL = { bounds: { min: [-1000, -1000], max: [1000, 1000] }, layers: [], hidden: true };

function played(seconds, source = market) {
  const window = openStudio(source);
  window.observe({ observer: { at: [22, 12], heading: 20 } });
  window.play();
  window.wait(seconds);
  window.pause();
  return window;
}

function withMap(change, source = market) {
  const settings = { ...JSON.parse(source.files['streets/alibi.json']), ...change };
  return { files: { ...source.files, 'streets/alibi.json': JSON.stringify(settings) } };
}

describe('playing a world with maps', () => {
  it('takes the clock along in real time, and rests within a turn', () => {
    const window = played(3.1);
    expect(window.wait(1).playback).toMatchObject({ isMoving: false, end: 2 });
    expect(window.world.time).toBeCloseTo(3.1);
    window.observe({ observer: { at: [4, 16], heading: 0 } });
    expect(window.world.detail.observer).toEqual({ at: [4, 16], heading: 0 });
    window.step({ direction: 1 });
    window.wait(1);
    expect(window.world.time).toBe(4);
  });

  it('gives the run that a game gets from the same inputs, however it is looked at', () => {
    const window = openStudio(market);
    const random = new Random(5);
    window.setSpeed({ speed: 8 });
    window.play();
    for (let move = 0; move < 12; move++) {
      window.observe({ observer: { at: [21 + random.below(5), 9 + random.below(15)], heading: random.below(360) } });
      window.wait(0.025 * (1 + random.below(20)));
      window.show({ city: { ...ALL, agent: window.simulation.agentsAt(1)[0], body: { map: 0, id: move } } });
    }
    const { definition, inputs, time } = window.world;
    const game = new World(definition, { inputs: { entries: inputs.entries } });
    game.advanceTo(time);
    expect(time).toBeGreaterThan(10);
    expect(game.maps.save()).toEqual(window.world.maps.save());
    expect(game.counters()).toEqual(window.world.counters());
  });

  it("sends the scenery once, and the bodies in the world's coordinates", () => {
    const { crowd } = JSON.parse(market.files['alibi.json']);
    const window = openStudio(withSettings(market, { crowd: { ...crowd, origin: [100, -50] } }));
    expect(window.show().city.setup.layout.bounds).toEqual({ min: [100, -50], max: [160, -16] });
    window.take(5);
    const { setup, view } = window.show({ city: ALL }).city;
    const { bodies, names, numbers } = view.frame;
    expect(setup).toBeUndefined();
    const own = window.frame({ everyone: true }).bodies;
    expect(own.ids.length).toBeGreaterThan(0);
    expect([...numbers.subarray(names.length)]).toEqual([...own.ids]);
    expect(bodies.x.at(-1)).toBeCloseTo(own.x.at(-1) + 100, 3);
    expect(names.length).toBeGreaterThan(0);
    for (const [at, agent] of names.entries()) expect(bodies.y[at]).toBeCloseTo(window.agent({ agent }).position[1], 3);
    expect(window.show({ city: { ...ALL, bounds: undefined } }).city.view.frame.bodies.ids).toHaveLength(0);
  });

  it('shows walks as bars, and replays them at the speed at which they happened', () => {
    const window = openStudio(market).take(30);
    const agents = [...window.simulation.agentsAt(1)];
    const { walks, turns } = window.timeline({ from: 0, to: 60, limit: 100, agents });
    const ended = walks.filter(({ turnId }) => turnId !== undefined);
    const counters = window.world.counters();
    expect(ended).toHaveLength(counters.get('crowd: walks'));
    const seconds = ended.reduce((sum, { start, end }) => sum + end - start, 0);
    expect(seconds / ended.length).toBeCloseTo(counters.get('crowd: mean walk time'));
    expect(turns.filter(({ change }) => change?.kind === 'action')).toEqual([]);

    window.seek({ time: 0 });
    window.play();
    window.wait(45);
    const { view } = window.show({ city: ALL }).city;
    expect([view.isPast, window.world.time]).toEqual([true, 60]);
    expect(view.time).toBeCloseTo(45);
    const [agent] = view.frame.names;
    const [{ at }] = window.path({ agent, from: view.time, to: view.time }).points;
    expect(Math.hypot(view.frame.bodies.x[0] - at[0], view.frame.bodies.y[0] - at[1])).toBeLessThan(0.01);
  });

  it('follows an extra without moving the clock, and says when it will be forgotten', () => {
    const window = played(5);
    const { time } = window.world;
    const { agent } = window.follow({ body: window.frame({ everyone: true }).bodies.ids[0] });
    const [known] = window.show().city.view.acquaintances;
    expect([window.world.time, known.agent, known.memory]).toEqual([time, agent, 1]);
    window.observe({ observer: 'away' });
    window.world.advanceTo(time + known.secondsLeft - 3);
    expect(window.show().city.view.acquaintances).toHaveLength(1);
    window.world.advanceTo(time + known.secondsLeft + 3);
    expect(window.show().city.view.acquaintances).toEqual([]);
  });
});

describe('the townscape', () => {
  it('has houses on every wall, and on nothing else', () => {
    const random = new Random(3);
    for (let round = 0; round < 30; round++) {
      const [columns, height] = [1 + random.below(40), 1 + random.below(40)];
      const cells = Uint8Array.from({ length: columns * height }, () =>
        random.below(60) < round ? random.below(2) : HIGH,
      );
      const covered = new Uint8Array(cells.length);
      for (const [left, top, right, bottom] of lotsOf({ columns, rows: height, cells }, 1 + (round % 3)))
        for (let row = top; row <= bottom; row++)
          for (let column = left; column <= right; column++) covered[row * columns + column]++;
      expect(covered).toEqual(cells.map((cell) => Number(cell === HIGH)));
    }
  });

  it('has water where low walls are wide, and low walls where they are thin', () => {
    const source = withMap({
      aggregation: {
        lowWalls: [
          [27, 15, 30, 17],
          [7, 2, 19, 13],
        ],
      },
    });
    const { townscape } = openStudio(source).show().city.setup;
    expect(townscape.waters).toEqual([{ min: [7, 2], max: [20, 14] }]);
    expect([...townscape.scenery.solids[1].shapes.points]).toEqual([27, 15, 31, 15, 31, 18, 27, 18]);
    expect(townscape.doors).toHaveLength(3);
  });

  it('stops a walker at walls, however long its steps are', () => {
    const { setup } = openStudio(market).show().city;
    const random = new Random(7);
    let { at } = setup.sites[0].stand;
    const visited = new Set();
    for (let step = 0; step < 500; step++) {
      at = stepTo(
        setup,
        at,
        at.map((metres) => metres + 30 * (random.next() - 0.5)),
      );
      expect(rows[Math.floor(at[1])]?.[Math.floor(at[0])]).toBe('.');
      visited.add(at.map(Math.floor).join());
    }
    expect(visited.size).toBeGreaterThan(100);
  });
});

describe('designing maps', () => {
  it('gives a site a first map on which its agents walk', () => {
    const { files } = withSettings(market, { crowd: undefined });
    const map = addCrowdMap(new ProjectAnalysis({ files }), { site: 0, taken: ['streets'] });
    expect(map.setting).toEqual({ path: ['crowd'], value: { map: 'streets-2/alibi.json' } });
    const added = { files: { ...files, ...Object.fromEntries(map.files.map(({ file, text }) => [file, text])) } };
    const window = openStudio(withSettings(added, { crowd: map.setting.value }));
    expect(window.loaded.diagnostics).toEqual([]);
    expect(window.take(20).world.counters().get('crowd: walks')).toBeGreaterThan(0);
  });

  it("explains the keys of a map's settings by the map's own schema", () => {
    const file = 'streets/alibi.json';
    const line = market.files[file].split('\n').findIndex((text) => text.includes('"stations"')) + 1;
    expect(alsoInMaps(hover)(new ProjectAnalysis(market), { file, line, column: 6 })).toMatchObject({
      place: { file, line },
      paragraphs: ['Where people get what they plan for.'],
    });
  });
});
