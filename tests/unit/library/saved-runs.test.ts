/** Whatever is saved opens again, where it stood, without being played again. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { pack, unpack } from '../../../src-main/engine/base/packing';
import { MapRegion } from '../../../src-main/engine/regions/map/map-region';
import { stateFrom, storedState } from '../../../src-main/engine/regions/map/stored-state';
import { savedRunText, unpackedRun } from '../../../src-main/engine/world/saving/run-text';
import { MAX_FILE_BYTES, readRunFile } from '../../../src-main/files/read';
import { openSpatialWorld, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { Dice } from '../support/dice';
import { hamlet, TWO_HAMLETS } from '../support/hamlet';
import { kingdomTown } from '../support/kingdom';
import { temporaryFolder } from '../support/temporary-folder';

const runIn = (text: string) => unpackedRun(JSON.parse(text));
const shown = (world) => {
  const frame = world.frame({ everyone: true });
  return [world.time, frame, world.counters(), [...frame.bodies.ids].slice(0, 5).map((id) => world.story(id))];
};

/** Moves the observer about and gives orders, for times that are no whole ticks. */
function wander(world, seed: number, moves: number) {
  const dice = new Dice(seed);
  const { bounds, tools } = world.layout();
  const point = () => [0, 1].map((axis) => bounds.min[axis] + dice.below(bounds.max[axis] - bounds.min[axis]));
  for (let move = 0; move < moves; move++) {
    world.observe(dice.chance(30) ? 'away' : { at: point(), heading: dice.below(360) });
    try {
      if (tools.length > 0) world.order({ tool: dice.pick(tools).id, body: dice.below(3), at: point(), amount: 3 });
    } catch (error) {
      if (error.code !== 'refused') throw error;
    }
    world.advance(dice.below(3000) / 997);
  }
}

afterEach(() => vi.restoreAllMocks());

describe.each(['snack-bar', 'traffic', 'units'])('a saved map: %s', (name) => {
  const files = readProject(`tests/fixtures/format-1/${name}`);

  test.each(['adaptive', 'full'])('opens without a tick, and goes on as the %s run does', (mode) => {
    const world = openSpatialWorld(files, { mode });
    let copy = openSpatialWorld(files, { saved: world.save() });
    for (let round = 0; round < 3; round++) {
      for (const each of [world, copy]) wander(each, round, 4);
      expect(shown(copy)).toEqual(shown(world));
      const runTo = vi.spyOn(MapRegion.prototype, 'runTo');
      copy = openSpatialWorld(files, { saved: copy.save() });
      expect(runTo).not.toHaveBeenCalled();
      runTo.mockRestore();
      expect(shown(copy)).toEqual(shown(world));
    }
  });

  test('is rebuilt from its inputs where its state has another layout', () => {
    const world = openSpatialWorld(files);
    wander(world, 1, 6);
    const run = runIn(world.save());
    const [region] = run.present.regions;
    const renamed = Buffer.from(unpack(region.state)).toString('latin1').replace('"count":', '"total":');
    for (const state of [{ layout: 0 }, { ...region.state, ...pack(Buffer.from(renamed, 'latin1')) }]) {
      const saved = JSON.stringify({ ...run, present: { ...run.present, regions: [{ ...region, state }] } });
      const runTo = vi.spyOn(MapRegion.prototype, 'runTo').mockClear();
      expect(shown(openSpatialWorld(files, { saved }))).toEqual(shown(world));
      expect(runTo).toHaveBeenCalled();
    }
  });

  test('with a stored state goes on as its inputs do, or else STATE_LAYOUT must be raised', () => {
    const text = readFileSync(`tests/fixtures/format-3/${name}-state.run.json`, 'utf8');
    const worlds = [text, JSON.stringify({ ...runIn(text), present: undefined })].map((saved) =>
      openSpatialWorld(files, { saved }),
    );
    for (const world of worlds) wander(world, 2, 4);
    expect(shown(worlds[0])).toEqual(shown(worlds[1]));
  });
});

test('a stored state keeps the values that JSON has no word for', () => {
  const list = [1, 2.5];
  const state = { odd: [-0, Number.NaN, -Infinity, undefined], lists: [list, list, []], column: Float32Array.of(0.1) };
  expect(stateFrom(JSON.parse(JSON.stringify(storedState(state))), state)).toStrictEqual(state);
});

describe.each([
  ['lifted sites', () => hamlet(TWO_HAMLETS).files, 700],
  ['grounded sites', () => readProject('tests/fixtures/format-1/sites'), 7],
])('a saved world of %s', (_, filesOf, seconds) => {
  test('keeps the time within a turn and the events not yet given', () => {
    const files = filesOf();
    const world = openWorld(files);
    const [{ name: site }] = world.sites();
    let waiting = 0;
    for (let round = 0; round < 6; round++) {
      world.advance(seconds + 0.37);
      world.pin(1 + ((round + 1) % 2), site);
      const saved = world.save();
      waiting += runIn(saved).events?.length ?? 0;
      const copy = openWorld(files, { saved });
      expect([copy.time, copy.notes]).toEqual([world.time, []]);
      expect(copy.advance(seconds / 3)).toEqual(world.advance(seconds / 3));
      expect([copy.facts(site), copy.travellers()]).toEqual([world.facts(site), world.travellers()]);
    }
    expect(waiting).toBeGreaterThan(5);
  });
});

describe('a long lifted run', () => {
  const { files } = kingdomTown('large-market-town');
  const world = openWorld(files);
  world.advance(4 * 3600);
  world.pin(2);
  world.advance(600);
  const run = runIn(world.save());
  const { log } = run.regions[0].state;

  test('packs an act or a trip into less than three bytes, and opens whole', () => {
    const records = log.sizes.reduce((sum, size) => sum + size);
    expect(log.sizes.at(-1)).toBeGreaterThan(1000);
    expect((log.planes.data.length * 0.75) / records).toBeLessThan(3);
    const copy = openWorld(files, { saved: JSON.stringify(run) });
    expect(JSON.stringify(copy.history())).toBe(JSON.stringify(world.history()));
    expect(copy.advance(300)).toEqual(world.advance(300));
  });

  test.each([{ sizes: [1e9] }, { shapes: [] }, { widths: [4, 4, 4] }])('is refused with %o in its log', (damage) => {
    const regions = [{ ...run.regions[0], state: { ...run.regions[0].state, log: { ...log, ...damage } } }];
    expect(() => openWorld(files, { saved: JSON.stringify({ ...run, regions }) })).toThrow('its packed log');
  });
});

describe('a long run', () => {
  const files = readProject('resources/examples/rovers');
  const world = openWorld(files, { mode: 'full' });
  world.advance(600);
  const text = world.save();

  test('is packed under a readable head, and opens whole', () => {
    expect(text).toMatch(/^\{"format":3,"kind":"run","world":"planning",.*"time":600,"packed":/);
    expect(text.length).toBeLessThan(JSON.stringify(runIn(text)).length / 5);
    expect(openWorld(files, { saved: text }).history()).toEqual(world.history());
  });

  test.each([
    ['does not match its checksum', (packed) => ({ ...packed, data: `A${packed.data}` })],
    ['does not match its checksum', (packed) => ({ ...packed, bytes: 400e6 })],
    ['is not whole', (packed) => ({ ...packed, bytes: 1e12 })],
    ['is not whole', () => null],
    ['not a saved run', () => pack(Uint8Array.of(123))],
  ])('is refused where its packed data %s', (cause, damage) => {
    const run = JSON.parse(text);
    expect(() => openWorld(files, { saved: JSON.stringify({ ...run, packed: damage(run.packed) }) })).toThrow(cause);
  });

  test('is read from a file beyond the limit of other files, as 0.1.0 wrote them', () => {
    const file = join(temporaryFolder(), 'long.run.json');
    writeFileSync(file, Buffer.alloc(MAX_FILE_BYTES + 1, ' ').fill(text, 0, text.length));
    expect(openWorld(files, { saved: readRunFile(file) }).time).toBe(600);
  });

  test('is not written at a size that could not be opened', () => {
    expect(() => savedRunText(runIn(text), text.length - 1)).toThrow('too large to save');
  });
});

test('a map whose state is too large for a file is saved as its inputs, and a damaged state is refused', () => {
  const files = readProject('tests/fixtures/format-1/units');
  const world = openSpatialWorld(files);
  wander(world, 1, 3);
  const run = runIn(world.save());
  expect(shown(openSpatialWorld(files, { saved: savedRunText(run, 2000) }))).toEqual(shown(world));
  run.present.regions[0].state.data += 'AAAA';
  expect(() => openSpatialWorld(files, { saved: JSON.stringify(run) })).toThrow('does not match its checksum');
});
