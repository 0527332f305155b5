import { describe, expect, it } from 'vitest';
import { openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';

const market = readProject('docs/examples/market');
const DRIVERS = ['dee', 'rex', 'sol'];

/** Two markets, joined by a direct road and a longer one. Three drivers go back and forth. */
function twoTowns(roads = {}, more = {}) {
  const settings = JSON.parse(market['alibi.json']);
  const gate = '(at ?self quay)';
  const travellers = DRIVERS.map((name) => ({ name, home: 'West', route: ['West', 'East'] }));
  return {
    ...market,
    'problem.pddl': market['problem.pddl']
      .replace('ann bea', `${DRIVERS.join(' ')} ann bea`)
      .replace(
        '(sells-bread bakery)',
        `(sells-bread bakery) ${DRIVERS.map((name) => `(at ${name} square)`).join(' ')}`,
      ),
    'alibi.json': JSON.stringify({
      ...settings,
      sites: [
        { name: 'West', position: [100, 100] },
        { name: 'East', position: [500, 100] },
      ],
      travel: { travellers, leaves: gate, arrives: gate, stay: 10, traffic: 'roads.json' },
      ...more,
    }),
    'roads.json': JSON.stringify({
      format: 1,
      kind: 'traffic',
      cars: 4,
      control: 'priority',
      junctions: { a: [135, 60], b: [135, 140], c: [535, 140], d: [535, 60], far: [335, 400] },
      roads: [
        ['a', 'b'],
        ['b', 'c'],
        ['c', 'd'],
        ['d', 'a'],
        ['b', 'far'],
        ['far', 'c'],
      ].map(([from, to]) => ({ from, to })),
      ...roads,
    }),
  };
}

function rideSeconds(events) {
  const left = new Map();
  return events.flatMap(({ kind, traveller, time }) => {
    if (kind === 'departure') left.set(traveller, time);
    return kind === 'arrival' ? time - left.get(traveller) : [];
  });
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe('travellers in cars', () => {
  it('are at one site or in one car, and arrive when it does', () => {
    const world = openWorld(twoTowns());
    const events = [];
    for (let step = 0; step < 300; step++) {
      if (step % 9 === 0) world.observe({ at: [(step * 37) % 600, 140], heading: step * 50 });
      events.push(...world.advance(1));
      const { ids, x, y } = world.frame({}, 'travel/traffic').bodies;
      for (const { name, at, journey } of world.travellers()) {
        const sites = ['West', 'East'].filter((site) =>
          Object.keys(world.facts(site)).some((fact) => fact.startsWith(`(at ${name} `)),
        );
        expect(sites).toEqual(at ? [at] : []);
        const car = ids.indexOf(journey?.car);
        if (car < 0) continue;
        const [ownX, ownY] = world.agent(name).position;
        expect(Math.hypot(ownX - x[car], ownY - y[car])).toBeLessThan(0.1);
      }
    }
    const seconds = rideSeconds(events);
    expect(seconds.length).toBeGreaterThanOrEqual(6);
    expect(Math.min(...seconds)).toBeGreaterThan(400 / 14);
  });

  it('are delayed by a jam, seen or not', () => {
    const without = { crowd: undefined };
    const [free, seen, hidden] = [
      [4, 'adaptive'],
      [150, 'full'],
      [150, 'adaptive'],
    ].map(([cars, mode]) =>
      mean(rideSeconds(openWorld(twoTowns({ cars, control: 'lights' }, without), { mode }).advance(900))),
    );
    expect(seen).toBeGreaterThan(1.3 * free);
    expect(Math.abs(hidden / seen - 1)).toBeLessThan(0.1);
  });

  it('drive on after a save, and arrive even if the roads are edited', () => {
    const files = twoTowns();
    const world = openWorld(files);
    while (!world.travellers().some(({ journey }) => journey)) world.advance(1.7);
    const [reopened, edited] = [files, twoTowns({ cars: 5 })].map((each) => openWorld(each, { saved: world.save() }));
    const arrivals = (each) => each.advance(120).filter(({ kind }) => kind === 'arrival');
    expect(arrivals(reopened)).toEqual(arrivals(world));
    expect(edited.notes).toEqual(['the roads have changed, so their traffic starts again']);
    expect(arrivals(edited).length).toBeGreaterThanOrEqual(3);
  });
});

describe('one observer and one budget', () => {
  const bodiesOf = (world) => world.maps().reduce((sum, { census }) => sum + census.at(-1), 0);

  it('gives bodies only where the observer is', () => {
    const world = openWorld(twoTowns());
    world.observe({ at: [75, 99], heading: 0 });
    world.advance(30);
    expect(
      world
        .maps()
        .map(({ census }) => census.at(-1) > 0)
        .slice(0, 2),
    ).toEqual([true, false]);
  });

  it('takes the far bodies away under a tight budget, gives them back, and replays that', () => {
    const play = (options) => {
      const world = openWorld(twoTowns(), options);
      world.observe({ at: [100, 92], range: 100 });
      return [null, 0.0001, 1000].map((budget) => {
        world.setBudget(budget);
        world.advance(70);
        return { bodies: bodiesOf(world), counters: world.counters(), choices: world.choices() };
      });
    };
    const [free, tight, eased] = play({});
    expect(tight.bodies).toBeLessThan(free.bodies / 2);
    expect(eased.bodies).toBeGreaterThan(free.bodies / 2);
    expect(play({ choices: eased.choices })[2]).toEqual(eased);
  });

  it('attends to what is long in the middle of the view, and remembers it for a while', () => {
    const after = (centrality, looking, away) => {
      const world = openWorld(twoTowns({}, { crowd: undefined, travel: undefined }));
      world.observe([{ site: 'West', distance: 60, visibility: 1, centrality }]);
      world.advance(looking);
      const [during] = world.sites();
      world.observe(null);
      world.advance(away);
      return { during, later: world.sites()[0] };
    };
    const stare = after(1, 30, 60);
    expect(stare.during.attention).toBe(0.5);
    expect(stare.during.observability).toBeCloseTo((1.7 * 0.5 + 1 + 0.5 * 0.5) / 2.7);
    expect(stare.later.attention).toBeCloseTo(0.25);
    expect(after(1, 2, 60).later.attention).toBeCloseTo(0.125);
    expect(after(0.2, 30, 60).during.attention).toBeCloseTo(0.1);
    expect(after(undefined, 30, 60).during.observability).toBeCloseTo((1.7 * 0.5 + 1) / 2.7);
  });
});
