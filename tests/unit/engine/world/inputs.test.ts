/** A run is a pure function of its project, its seed and its inputs, however it is looked at, copied or cut into calls. */
import { describe, expect, test } from 'vitest';
import { driverOf } from '../../../../src-main/api/call';
import { WORLD_CALLS as calls } from '../../../../src-main/api/world-calls';
import { Refusal } from '../../../../src-main/engine/base/refusal';
import { InputLog } from '../../../../src-main/engine/world/input-log';
import { loadWorld } from '../../../../src-main/engine/world/load-world';
import { readSavedRun, restoreWorld } from '../../../../src-main/engine/world/saving/saving';
import { World } from '../../../../src-main/engine/world/world';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { Dice } from '../../support/dice';
import { historiesOf, opened, savedText } from '../../support/running';

const RUNS = Number(process.env.RUNS ?? 3);

const definitionAt = (folder: string) => loadWorld(readProjectSource(folder).source).definition;

/** Gives a planning world one random input. Choosing it looks at a copy, so that the world is not even looked at. */
function direct(world: World, dice: Dice) {
  const [driver, copy] = [driverOf(world), driverOf(world.fork())];
  const { name: site } = dice.pick([...world.regions]);
  const agent = dice.pick(calls.agents.run(copy, { site }));
  const pickText = (actions) => (actions.length > 0 ? dice.pick(actions).text : '(none)');
  const fact = dice.pick(Object.keys(calls.facts.run(copy, { site })));
  const inputs = [
    () => calls.observe.run(driver, { readings: [{ site, observability: dice.pick([0, 0.5, 1]) }] }),
    () => calls.pin.run(driver, { site, level: dice.pick([null, 1, 2]) }),
    () => calls.act.run(driver, { site, action: pickText(calls.possibleActions.run(copy, { agent })) }),
    () => calls.deny.run(driver, { site, action: pickText(calls.upcoming.run(copy, { site }).actions) }),
    () => calls.redraw.run(driver, { site }),
    () => calls.set.run(driver, { site, effect: fact }),
    () => calls.story.run(driver, { agent }),
    () => calls.send.run(driver, { traveller: 'marco', to: site }),
  ];
  try {
    dice.pick(inputs)();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

describe.each([
  ['several sites with searched levels', 'resources/embedding/valley', 50],
  ['one site with goals and rules', 'resources/examples/smugglers', 1200],
  ['one site with an errand level', 'resources/examples/dry-gulch', 700],
])('%s', (_, folder, seconds) => {
  const definition = definitionAt(folder);

  function directedRun(seed: number, meanwhile = (world: World) => world) {
    const dice = new Dice(seed);
    let world = new World(definition, { seed });
    for (let round = 0; round < 10; round++) {
      direct(world, dice);
      world = meanwhile(world);
      world.advanceTo(world.time + dice.pick([0, 0.4, 1, 2]) * seconds);
      world = meanwhile(world);
    }
    return world;
  }

  const runs = Array.from({ length: RUNS }, (_, seed) => directedRun(seed));

  test('plays again from its log', () => {
    for (const run of runs) {
      const again = new World(definition, { seed: run.seed, inputs: run.inputs });
      again.advanceTo(run.time);
      expect(historiesOf(again)).toEqual(historiesOf(run));
    }
    expect(runs.flatMap(({ inputs }) => inputs.entries).length).toBeGreaterThan(4 * RUNS);
  });

  test.each([
    [
      'is looked at',
      (world) => {
        for (const site of world.regions) site.upcoming();
        return world;
      },
    ],
    ['is forked', (world) => world.fork()],
    ['is saved and opened', (world) => opened(definition, savedText(world)).world],
  ])('runs alike where it %s between all calls', (_, meanwhile) => {
    for (const run of runs) expect(historiesOf(directedRun(run.seed, meanwhile))).toEqual(historiesOf(run));
  });
});

describe('a map', () => {
  const definition = definitionAt('tests/fixtures/format-1/snack-bar');
  const frameOf = (world: World) => world.region().simulation.frame({ everyone: true });

  function walked() {
    const world = new World(definition);
    const checkpoints = [];
    for (let step = 1; step <= 6; step++) {
      checkpoints.push(world.fork());
      world.apply({ kind: 'observe', observer: step % 3 ? { at: [step, 4], heading: 40 * step } : 'away' });
      world.advanceTo(1.37 * step);
    }
    return { world, checkpoints };
  }

  test('is reached again from any earlier copy with the later inputs, and from its save', () => {
    const { world, checkpoints } = walked();
    const copies = checkpoints.map((each) => each.fork({ inputs: world.inputs }));
    for (const copy of [...copies, opened(definition, savedText(world)).world]) {
      copy.advanceTo(world.time);
      expect([copy.time, frameOf(copy)]).toEqual([world.time, frameOf(world)]);
    }
  });

  test('logs one observer a tick, however many frames a game has, and still plays alike', () => {
    const world = new World(definition);
    const ticks = 10;
    for (let frame = 0; frame < 8 * ticks; frame++) {
      world.apply({ kind: 'observe', observer: { at: [frame / 10, 4], heading: 9 * frame } });
      world.advanceTo(((frame + 1) * definition.longestStep) / 8);
    }
    const again = new World(definition, { inputs: world.inputs });
    again.advanceTo(world.time);
    expect([world.inputs.entries.length, frameOf(again)]).toEqual([ticks, frameOf(world)]);
  });

  test('drops the inputs that lie ahead when it gets a new one', () => {
    const { world, checkpoints } = walked();
    const rewound = checkpoints[2].fork({ inputs: world.inputs });
    expect([rewound.inputs.entries.length, rewound.inputs.end]).toEqual([6, world.time]);
    rewound.apply({ kind: 'observe', observer: 'path' });
    expect([rewound.inputs.entries.length, rewound.inputs.end]).toEqual([3, rewound.time]);
    expect(world.inputs.entries.length).toBe(6);
  });
});

test('a log skips an observer who has not moved, and stays within its limit', () => {
  const log = new InputLog(10);
  for (const observer of ['away', 'away', 'path']) log.add({ time: 0, input: { kind: 'observe', observer } });
  expect(log.entries.length).toBe(2);
  for (let time = 1; time <= 100; time++) log.add({ time, input: { kind: 'setBudget', budget: time } });
  expect([log.entries.length <= 10, log.entries.at(-1).time, log.next]).toEqual([true, 100, undefined]);
});

test('a log counts the readings of many sites against its limit', () => {
  const log = new InputLog(1000);
  for (let time = 0; time < 100; time++) {
    const readings = Array.from({ length: 99 }, () => ({ distance: time, visibility: 1 }));
    log.add({ time, input: { kind: 'observe', observer: { readings } } });
  }
  expect(log.entries.length).toBeLessThanOrEqual(10);
});

test.each([
  ['a lower level', (driver) => calls.pin.run(driver, { level: 1 })],
  ['a retirement', (driver) => calls.retire.run(driver, { agent: 'abe' })],
])('a look at the finest turn before %s changes nothing', (_, change) => {
  const definition = definitionAt('resources/examples/dry-gulch');
  const [looked, unlooked] = [true, false].map((looks) => {
    const driver = driverOf(new World(definition, { seed: 1 }));
    calls.pin.run(driver, { level: 2 });
    return Array.from({ length: 8 }, (_, round) => {
      calls.advance.run(driver, { seconds: round === 0 ? 2580 : 20 });
      const copy = driverOf(driver.world.fork());
      if (looks) calls.upcoming.run(copy, {});
      change(copy);
      calls.advance.run(copy, { seconds: 600 });
      return calls.facts.run(copy, {});
    });
  });
  expect(looked).toEqual(unlooked);
});

test('only a game keeps the sites that were held when a run was saved', () => {
  const definition = definitionAt('resources/embedding/valley');
  const driver = driverOf(new World(definition));
  calls.advance.run(driver, { seconds: 5, hold: ['Ashford'] });
  const saved = readSavedRun(calls.save.run(driver, {}), definition);
  const times = [{}, { keepsHolds: true }].map((options) => {
    const { world } = restoreWorld(definition, saved, options);
    world.advanceTo(120);
    return world.region('Ashford').time;
  });
  expect(times).toEqual([120, 0]);
});
