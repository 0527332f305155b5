import { describe, expect, it } from 'vitest';
import { checkProject, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { kingdomTown } from '../support/kingdom';
import { replay } from '../support/replay.mjs';

const HOUR = 3600;
const DAY = 24 * HOUR;
const QUIET = { reportFromLevel: 3, reportAlibis: 0 };

it.each(['kingdom', 'dry-gulch', 'colony'])('%s has no warning, so its derived level is not stale', (name) => {
  expect(checkProject(readProject(`resources/examples/${name}`))).toEqual([]);
});

describe('the kingdom', () => {
  it('has 10,000 villagers, and neighbours who differ in number and share no name', () => {
    const world = openWorld(readProject('resources/examples/kingdom'), QUIET);
    const towns = world.sites().map(({ name }) => world.agents(name).flatMap((agent) => agent.split('/')[1] ?? []));
    expect(towns.flat().length).toBe(10_000);
    for (const [index, town] of towns.slice(1).entries()) {
      expect(town.length).not.toBe(towns[index].length);
      expect(town.filter((name) => towns[index].includes(name))).toEqual([]);
    }
  });

  it('has traders who go to market, and then on to another town', () => {
    const world = openWorld(readProject('resources/examples/kingdom'), QUIET);
    const arrivals = world.advance(2 * HOUR).flatMap((event) => (event.kind === 'arrival' ? event.traveller : []));
    expect(new Set(arrivals).size).toBe(12);
    expect(world.counters().cartloads).toBeGreaterThan(0);
  });

  it.each([
    ['small-village', 150],
    ['large-market-town', 250],
  ])('feeds the %s thrice a day for a week, and piles nothing up', (population, mouths) => {
    const world = openWorld(kingdomTown(population).files, QUIET);
    for (let day = 1; day <= 7; day++) {
      world.advance(DAY);
      expect(world.counters().meals / (3 * mouths * day)).toBeCloseTo(1, 2);
    }
    const facts = world.facts();
    for (const stock of ['(grain)', '(flour)', '(bread)', '(ale)', '(cloth)'])
      expect(facts[stock], stock).toBeLessThan(4 * mouths);
    expect(world.failedGoals()).toEqual([]);
  });

  it('has a past that replays, in which people seldom come back to a place with nothing done', () => {
    const { files } = kingdomTown('small-village');
    const world = openWorld(files, QUIET);
    world.advance(4 * HOUR);
    world.pin(2);
    world.advance(600);
    let [steps, returns] = [0, 0];
    for (const agent of world.agents()) {
      let passed: string[] = [];
      for (const action of world.story(agent).filter((each) => each.agent === agent)) {
        const [, from, to] = action.arguments;
        passed = action.name === 'walk' ? [...passed, from] : [];
        if (action.name === 'walk') steps++;
        if (passed.includes(to)) returns++;
      }
    }
    expect(steps).toBeGreaterThan(1000);
    expect(returns / steps).toBeLessThan(0.01);
    expect(replay(files, world.history(), world.facts())).toMatchObject({ faults: [], hurried: 0 });
  });
});
