import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../../src-main/engine/base/refusal';
import { historyFile } from '../../../../src-main/engine/regions/planning/inspection/history-file';
import { PlanningDefinition } from '../../../../src-main/engine/regions/planning/region/planning-definition';
import { saveWorld } from '../../../../src-main/engine/world/saving/saving';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import {
  historiesOf,
  levelsOf,
  observe,
  opened,
  pin,
  savedText,
  send,
  simulationsOf,
  start,
} from '../../support/running';
import { NEAR, valley, valleySettings, valleySource } from '../../support/valley';
import { action, example, level, projectOf, sourceOf, worldOf } from '../../support/worlds';

const seen = (share: number) => ({ distance: (1 - share) * 120, visibility: share });

test('sites of one problem share its grounding, and still go their own ways', () => {
  const world = valley({ travel: { travellers: [] } });
  const [ashford, brook, abbey] = simulationsOf(world).map((site) => site.ground);
  expect([ashford === brook, ashford === abbey]).toEqual([true, false]);
  world.advanceTo(600);
  expect(historiesOf(world)[0]).not.toEqual(historiesOf(world)[1]);
});

test('a project without sites runs as it does by itself', () => {
  const alone = worldOf(example('rovers'));
  const world = start(alone.project, { seed: alone.seed });
  world.advanceTo(5);
  for (let turn = 0; turn < 5; turn++) alone.step();
  expect(historiesOf(world)).toEqual([historyFile(alone.history)]);
});

test('a site whose level rises in the middle of a coarse turn makes up for it at the new level', () => {
  const world = valley();
  world.advanceTo(95);
  observe(world, [NEAR]);
  world.advanceTo(95);
  expect(levelsOf(world)).toEqual([3, 1, 1]);
  expect(simulationsOf(world).map((site) => site.history.time)).toEqual([94, 60, 60]);
});

test('a run does not depend on how its time is cut into calls', () => {
  const run = (step: number) => {
    const world = valley();
    observe(world, [NEAR, seen(0.4)]);
    world.advanceTo(100);
    observe(world, []);
    while (world.time < 1000) world.advanceTo(Math.min(world.time + step, 1000));
    return historiesOf(world);
  };
  expect(run(0.7)).toEqual(run(900));
});

test('a held site takes a turn only when it is accepted, and none before the clock has reached its end', () => {
  const world = valley();
  world.apply({ kind: 'hold', regions: [0] });
  world.advanceTo(100);
  expect(world.regions.map(({ time }) => time)).toEqual([0, 60, 60]);
  world.apply({ kind: 'accept', region: 0 });
  expect(world.regions[0].time).toBe(60);
  expect(() => world.apply({ kind: 'accept', region: 0 })).toThrow('ends at 120 s, and it is only 100 s');
});

describe('importance', () => {
  test('raises the level of a site that nobody sees', () => {
    const world = valley();
    world.apply({ kind: 'setImportance', region: 1, importance: 1 });
    expect(world.detail.all[1].observability).toBeCloseTo(1 / 2.7);
    expect(levelsOf(world)).toEqual([1, 2, 1]);
  });

  test('lingers after a site was seen, and halves with each memorySeconds', () => {
    const world = valley({ observer: { memorySeconds: 110 } });
    observe(world, [NEAR, { distance: 0, visibility: 0 }]);
    world.advanceTo(10);
    observe(world, []);
    expect(levelsOf(world)).toEqual([2, 1, 1]);
    world.advanceTo(120);
    expect(world.detail.all.map((site) => site.recentImportance)).toEqual([0.5, 0, 0]);
    expect(levelsOf(world)).toEqual([1, 1, 1]);
  });
});

test('a pin holds against the observer and the budget', () => {
  const sites = valleySettings.sites.map((site, index) => ({ ...site, level: [3, 1, undefined][index] }));
  const world = valley({ sites, budget: 0 });
  observe(world, [undefined, NEAR, NEAR]);
  expect(levelsOf(world)).toEqual([3, 1, 1]);
  expect(() => pin(world, 'Ashford', 4)).toThrow('there is no level 4');
});

describe('a budget', () => {
  /** A turn takes as long as `pace` says, since the clock is read once before it and once after. */
  function measuredRun(pace: () => number, options = {}) {
    let clock = 0;
    const now = () => {
      clock += pace();
      return clock;
    };
    const world = valley({ budget: 0.8 }, { now, ...options });
    observe(world, [seen(0.7), seen(0.95), seen(0.4)]);
    world.advanceTo(900);
    return world;
  }

  test('goes to the sites whose coarseness would be noticed most, by measured costs', () => {
    const world = measuredRun(() => 1);
    expect(levelsOf(world)).toEqual([2, 3, 2]);
    expect(world.detail.all.map((site) => site.cost)).toEqual([0.1, 0.5, 0.1]);
    expect(levelsOf(measuredRun(() => 0.1))).toEqual([3, 3, 2]);
    world.apply({ kind: 'setBudget' });
    expect(levelsOf(world)).toEqual([3, 3, 2]);
  });

  test('does not flip levels over noise', () => {
    let tick = 0;
    const { choices } = measuredRun(() => 1.1 + 0.2 * Math.sin(tick++ * 1.7)).detail.ceilings;
    expect(choices.filter(({ time }) => time > 400)).toEqual([]);
  });

  test('lets a site that it held back return only once the alibis of the last return are paid for', () => {
    let [clock, pace] = [0, 1];
    const now = () => {
      clock += pace;
      return clock;
    };
    const world = valley({ budget: 0.8, travel: { travellers: [] } }, { now });
    const abbey = world.detail.all[2];
    observe(world, [seen(0.95), undefined, seen(0.7)]);
    const levelAfter = (seconds: number, milliseconds: number) => {
      pace = milliseconds;
      world.advanceTo(world.time + seconds);
      return abbey.level;
    };
    expect(levelAfter(300, 1)).toBe(2);
    world.detail.ceilings.budgeting.chargeAlibis(abbey, 400);
    expect([levelAfter(500, 0.1), levelAfter(200, 0.1)]).toEqual([2, 3]);

    expect(levelAfter(600, 1)).toBe(2);
    world.detail.ceilings.budgeting.chargeAlibis(abbey, 1e9);
    observe(world, [undefined, undefined, seen(0.8)]);
    expect(abbey.level).toBe(3);
  });

  test('records its choices, by which a run replays on a machine of another speed', () => {
    const first = measuredRun(() => 3);
    const replayed = measuredRun(() => 0.01, { choices: first.detail.ceilings.choices });
    expect(historiesOf(replayed)).toEqual(historiesOf(first));
    expect(historiesOf(measuredRun(() => 0.01))).not.toEqual(historiesOf(first));
  });
});

test('the stored path gives each site its reading', () => {
  const path = [
    { time: 0, at: [0, 0, 30], lookAt: [0, 0, 0] },
    { time: 120, at: [300, 0, 30], lookAt: [300, 0, 60] },
  ];
  const world = valley({ observer: { path, memorySeconds: 0 } });
  world.apply({ kind: 'observe', observer: 'path' });
  expect(world.detail.all[0].observation).toMatchObject({ proximity: 0.75, visibility: 1 });
  world.advanceTo(100);
  expect(levelsOf(world)).toEqual([3, 1, 1]);
  world.advanceTo(200);
  expect(levelsOf(world)).toEqual([1, 2, 1]);
});

describe('a saved run', () => {
  const world = valley();
  observe(world, [NEAR, seen(0.4)]);
  world.advanceTo(130);
  observe(world, []);
  send(world, 'nell', 'Ashford');
  world.advanceTo(135);
  const text = savedText(world);
  const restored = (settings = {}, saved = text) =>
    opened(new PlanningDefinition(projectOf(valleySource(settings))), saved);

  test('goes on exactly as it would have, on shared groundings', () => {
    const { world: copy, notes } = restored();
    expect(notes).toEqual([]);
    expect(simulationsOf(copy)[0].ground).toBe(simulationsOf(copy)[1].ground);
    for (const each of [world, copy]) {
      each.advanceTo(900);
      observe(each, [NEAR, NEAR, NEAR]);
    }
    expect(saveWorld(copy)).toEqual(saveWorld(world));
  });

  test('opens in a project that has gained a site', () => {
    const { world: copy, notes } = restored({ sites: [{ name: 'New', position: [9, 9] }, ...valleySettings.sites] });
    copy.advanceTo(180);
    expect(notes).toEqual([expect.stringContaining('New is new')]);
    expect(copy.region('New').time).toBe(180);
  });

  test('is refused where it would lose a traveller, or is newer', () => {
    const saved = JSON.parse(text);
    saved.travellers[0].site = 'Brook';
    expect(() => restored({}, JSON.stringify(saved))).toThrow('the sites disagree on where hero is');
    expect(() => restored({}, JSON.stringify({ ...saved, format: 4 }))).toThrow('reads only formats 1 to 3');
  });

  test('that is damaged is refused or opens, and never crashes', () => {
    const values = [...text.matchAll(/(?<=[:,[])(-?[\d.]+|"[^"]*")(?=[,\]}])/g)];
    const outer = values.filter(({ index }) => index < text.indexOf('"state"'));
    const damage = fc.constantFrom('0', '-1', '7', '1e9', 'null', '"Abbey"', '"x"', '"(x y)"', '"(coins ann)"', '[]');
    const property = fc.property(fc.constantFrom(...outer), damage, ({ 0: old, index }, value) => {
      try {
        opened(world.definition, text.slice(0, index) + value + text.slice(index + old.length)).world.advanceTo(240);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    });
    fc.assert(property, { seed: 3, numRuns: Number(process.env.RUNS ?? 60) });
  });

  test('of format 1 still opens', () => {
    const folder = 'tests/fixtures/format-1/sites';
    const saved = readFileSync(`${folder}/journey.run.json`, 'utf8');
    const { world: old, notes } = opened(new PlanningDefinition(projectOf(readProjectSource(folder).source)), saved);
    expect([old.time, notes]).toEqual([122, []]);
    expect(old.travel.travellers.some(({ journey }) => journey)).toBe(true);
    observe(old, [NEAR, NEAR, NEAR]);
    expect(levelsOf(old)).toEqual([3, 3, 3]);
  });
});

test('a sliced frame catches up by fewer turns where they have more agents, and by one at least', () => {
  const turnsInAFrame = (agents: number) => {
    const folk = Array.from({ length: agents }, (_, index) => `p${index}`).join(' ');
    const source = sourceOf(
      [level('(rich ?p - person)', action('work', '', '(rich ?p)'))],
      `(:objects ${folk} - person) (:init)`,
    );
    const world = start(projectOf(source), { sliced: true });
    world.apply({ kind: 'hold', regions: [0] });
    world.advanceTo(100);
    world.apply({ kind: 'hold', regions: [] });
    world.advanceTo(100);
    return simulationsOf(world)[0].history.turnCount;
  };
  expect([3, 200, 1000].map(turnsInAFrame)).toEqual([8, 2, 1]);
});
