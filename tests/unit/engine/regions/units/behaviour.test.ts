import { describe, expect, it } from 'vitest';
import { JOURNAL_LENGTH } from '../../../../../src-main/engine/regions/units/state/journal';
import {
  area,
  block,
  bodiesOf,
  crossers,
  guards,
  lineClearance,
  lookAt,
  river,
  runFor,
  start,
} from '../../../support/units';

const walker = (from, to, more = {}) => ({
  name: 'walker',
  at: [from],
  to: [[to, to]],
  repeat: false,
  speed: 2,
  ...more,
});
const standing = (...at) => ({ name: 'post', at, to: [] });
const arrival = (simulation, id = 0) => simulation.outcome().samples['first arrival'][id];
const told = (simulation, id = 0) => simulation.story(id).episodes.map(({ text }) => text);

describe.each(['full', 'adaptive'])('in %s mode', (mode) => {
  it('a lone unit takes its distance over its speed', () => {
    expect(arrival(runFor(start({ groups: [walker([10, 30], [70, 30])] }, mode), 31))).toBeCloseTo(30, 0);
  });

  it('a unit passes a row of standing units on its shorter side', () => {
    const row = standing(...[28.8, 30, 31.2, 32.4, 33.6].map((y) => [40, y]));
    const simulation = start({ groups: [walker([10, 30], [70, 30]), row] }, mode);
    let passedAt: number | undefined;
    runFor(simulation, 33, undefined, () => {
      const [{ x, y }] = bodiesOf(simulation);
      if (x > 40) passedAt ??= y;
    });
    expect(passedAt).toBeGreaterThan(27);
    expect(passedAt).toBeLessThan(27.85);
    expect(arrival(simulation)).toBeLessThan(31.5);
    expect(told(simulation).join()).toContain('detour round post 2');
  });

  it('a unit takes the next-best bridge, and then the third', () => {
    const groups = [walker([20, 30], [60, 30]), guards(30), guards(20)];
    const simulation = runFor(start({ obstacles: river(20, 30, 52), groups }, mode), 70);
    expect(simulation.outcome().counters).toMatchObject({ 'next-best routes': 2, arrivals: 1 });
    expect(Math.max(...simulation.story(0).trail.map(([, y]) => y))).toBeGreaterThan(50);
  });

  it('a bridge that closes after the plan was made stops the unit', () => {
    const late = walker([46, 30], [40, 30], { speed: 1 });
    const groups = [walker([20, 30], [60, 30]), late, standing([40, 28.7], [40, 31.3])];
    const simulation = runFor(start({ obstacles: river(30), groups }, mode), 30);
    expect(simulation.story(0).at[0]).toBeLessThan(40);
    expect(simulation.story(0).facts[0][1]).toMatch(/^is blocked by/);
  });

  it('a unit gets round a pocket of standing units that no detour of one turn passes', () => {
    const pocket = [-4, -3, -2, -1, 0, 1, 2, 3, 4].flatMap((step) => [
      [45, 30 + 1.2 * step],
      [39 + 1.2 * step, 24],
      [39 + 1.2 * step, 36],
    ]);
    const world = { detourDepth: 1, groups: [walker([10, 30], [70, 30]), standing(...pocket)] };
    expect(runFor(start(world, mode), 50).outcome().counters).toMatchObject({ arrivals: 1, 'next-best routes': 1 });
  });

  it('units with one goal gather round it', () => {
    const simulation = runFor(start({ groups: [crossers(20, { to: [area(60, 30, 60, 30)] })] }, mode), 70);
    const bodies = bodiesOf(simulation);
    expect(simulation.outcome().counters.arrivals).toBe(20);
    for (const { id, x, y } of bodies) {
      expect(Math.hypot(x - 60, y - 30)).toBeLessThan(6);
      expect(bodies.filter((other) => other.id < id && Math.hypot(other.x - x, other.y - y) < 0.999)).toEqual([]);
    }
  });

  it('says when no way leads to a goal', () => {
    const simulation = runFor(start({ obstacles: river(), groups: [crossers(2)] }, mode), 1);
    expect(simulation.notices.at(-1).text).toContain('no way led to its goal');
  });
});

describe('the accurate model', () => {
  it('goes round an oncoming unit, and waits for one that it cannot pass', () => {
    const open = runFor(start({ groups: [walker([10, 30], [70, 30]), walker([70, 30], [10, 30])] }, 'full'), 32);
    expect(told(open).join()).toContain('goes round walker 1');
    expect(arrival(open)).toBeLessThan(30.6);
    const obstacles = [block(15, 0, 60, 29.2), block(15, 30.8, 60, 60)];
    const groups = [walker([10, 30], [70, 40]), walker([20, 30], [70, 20], { speed: 1 })];
    const lane = runFor(start({ obstacles, groups }, 'full'), 60);
    expect(told(lane).join()).toMatch(/waits [\d.]+ s for walker 1/);
    expect(arrival(lane)).toBeGreaterThan(44);
  });

  it.each([1.5, 3])('gets two streams through a gap of %f m', (width) => {
    const obstacles = [block(36, 0, 44, 30), block(36, 30 + width, 44, 60)];
    const groups = [crossers(8), crossers(8, { from: area(55, 10, 78, 50), to: [area(2, 10, 25, 50)] })];
    expect(runFor(start({ obstacles, groups }, 'full'), 200).outcome().counters.arrivals).toBe(16);
  });

  it('turns aside earlier with a longer plan-ahead time, and gives up with too few turns', () => {
    const turnsAt = (planAhead) => {
      const simulation = start({ planAhead, groups: [walker([10, 30], [70, 30]), standing([40, 30])] }, 'full');
      while (bodiesOf(simulation)[0].y === 30) runFor(simulation, 0.25);
      return bodiesOf(simulation)[0].x;
    };
    expect(turnsAt(1) - turnsAt(5)).toBeGreaterThan(6);
    const hook = standing(
      ...[-3, -2, -1, 0, 1, 2, 3].flatMap((row) => [0, 1, 2, 3, 4].map((column) => [40 + column, 30 + row])),
    );
    const detours = (detourDepth) =>
      runFor(start({ detourDepth, groups: [walker([10, 30], [70, 30]), hook] }, 'full'), 20).outcome().counters.detours;
    expect([detours(1), detours(4)]).toEqual([0, 1]);
  });
});

describe('the proxy', () => {
  const calibration = { mixture: [{ weight: 1, mean: 3, deviation: 0 }], delaysPerMeeting: 1, delaysPerKilometre: 20 };

  it('delays one of two units that meet, and none where they cross at different times', () => {
    const crossing = (y) =>
      runFor(start({ calibration, groups: [walker([20, 30], [60, 30]), walker([40, y], [40, 50])] }), 25);
    const met = crossing(10);
    expect(arrival(met, 0)).toBeCloseTo(20, 0);
    expect(arrival(met, 1)).toBeCloseTo(23, 0);
    expect(met.story(1).episodes).toContainEqual(
      expect.objectContaining({ level: 1, others: [0], text: 'waits 3.0 s for walker 0 in the middle' }),
    );
    expect(crossing(14).outcome().counters['proxy meetings']).toBe(0);
  });

  it('works on a unit once for each interaction horizon', () => {
    const events = (interactionHorizon) =>
      runFor(start({ interactionHorizon, groups: [walker([10, 30], [68, 30])] }), 31).outcome().counters[
        'proxy events'
      ];
    expect([events(5), events(60)]).toEqual([6, 1]);
  });

  it('tells where a unit went while it was hidden, in bounded memory', () => {
    const obstacles = river(10, 50);
    const simulation = runFor(start({ obstacles, groups: [{ name: 'a', units: 30, speed: 3 }] }), 900);
    runFor(simulation, 0.05, lookAt(40, 30, 60));
    for (let id = 0; id < 30; id++) {
      const { level, trail, episodes, at } = simulation.story(id);
      expect(level).toBe(2);
      expect(trail.length).toBeLessThanOrEqual(JOURNAL_LENGTH + 1);
      expect(trail.at(-1)).toEqual(at);
      expect(episodes.filter((each) => each.level === 1).length).toBeGreaterThan(3);
      for (const [index, to] of trail.slice(1).entries()) {
        expect(lineClearance(obstacles, trail[index], to, 2)).toBeGreaterThan(0);
      }
    }
  });

  it('draws the accurate cells round the view, and events only where it runs', () => {
    const simulation = runFor(
      start({ cellSize: 10, interactionHorizon: 2, groups: [crossers(30)] }),
      5,
      lookAt(65, 35, 2),
    );
    const [cells, events] = simulation.frame({ layers: ['accurate', 'events'] }).overlays;
    expect([...cells.shapes.points]).toEqual([60, 30, 70, 30, 70, 40, 60, 40]);
    expect(events.circles.length).toBeGreaterThan(0);
    expect(events.circles.every((value, index) => index % 3 !== 0 || value < 40)).toBe(true);
  });
});

describe('orders', () => {
  const world = { obstacles: [block(30, 20, 40, 40)], groups: [{ name: 'a', units: 20, speed: 3 }], cellSize: 8 };

  it.each([undefined, lookAt(40, 30, 60)])('move, hold and dismiss a unit, and gather a group', (viewpoint) => {
    const simulation = runFor(start(world), 5, viewpoint);
    simulation.order({ tool: 'move', body: 3, at: [5, 5] });
    simulation.order({ tool: 'hold', body: 4 });
    const held = simulation.story(4).at;
    runFor(simulation, 60, viewpoint);
    expect([3, 4].map((id) => simulation.story(id).at)).toEqual([[expect.closeTo(5), expect.closeTo(5)], held]);
    simulation.order({ tool: 'dismiss', body: 4 });
    expect(runFor(simulation, 2, viewpoint).story(4).at).not.toEqual(held);
    simulation.order({ tool: 'move-group', body: 0, at: [60, 30] });
    runFor(simulation, 60, viewpoint);
    expect(bodiesOf(simulation).filter(({ x, y }) => Math.hypot(x - 60, y - 30) < 10)).toHaveLength(20);
  });

  it.each([
    [{ tool: 'move', body: 1, at: [35, 30] }, 'in an obstacle'],
    [{ tool: 'move', body: 1, at: [-3, 30] }, 'off the map'],
    [{ tool: 'move', body: 1, at: [Number.NaN, 30] }, 'off the map'],
    [{ tool: 'move', body: 20, at: [5, 5] }, 'Choose a unit'],
    [{ tool: 'dismiss', body: 1 }, 'has no order'],
    [{ tool: 'steer', body: 1, amount: 10 }, 'Nobody is watching'],
    [{ tool: 'fly', body: 1 }, 'no order "fly"'],
  ])('refuse %j and change nothing', (order, cause) => {
    const simulation = runFor(start(world), 5);
    const untouched = simulation.fork();
    expect(() => simulation.order(order)).toThrow(cause);
    expect(runFor(simulation, 20).frame()).toEqual(runFor(untouched, 20).frame());
  });

  it.each([
    ['keeps its route', walker([5, 30], [295, 30])],
    ['is sent there', walker([5, 30], [5, 55], { speed: 1.5 })],
    ['stood still', standing([5, 30])],
  ])('steer a unit that %s into view at any plausible time', (_, group) => {
    const view = lookAt(250, 30);
    const others = { name: 'a', units: 60, to: [area(0, 0, 200, 60)], from: area(0, 0, 200, 60) };
    const base = runFor(start({ ...world, size: [300, 60], groups: [group, others] }), 2, view);
    const refusal = (amount) => {
      try {
        return base.fork().order({ tool: 'steer', body: 0, amount });
      } catch (error) {
        return error.message;
      }
    };
    const [least, most] = /in ([\d.]+) to ([\d.]+) s.*top speed/.exec(refusal(5)).slice(1).map(Number);
    expect(most - least).toBeGreaterThan(3);
    expect(refusal(most + 1)).toContain(`${least} to ${most} s`);
    for (const amount of [least, (least + most) / 2, most]) {
      const simulation = base.fork();
      simulation.order({ tool: 'steer', body: 0, amount });
      const distance = () => Math.hypot(simulation.story(0).at[0] - 250, simulation.story(0).at[1] - 30);
      runFor(simulation, amount - 0.4, view);
      expect(distance()).toBeGreaterThan(12);
      runFor(simulation, 0.8, view);
      expect(distance()).toBeLessThan(12);
    }
  });
});
