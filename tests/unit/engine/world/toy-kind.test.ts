/** A whole new kind of region, written against the contract alone: a row of beds in which weeds come up. */
import { expect, test } from 'vitest';
import { z } from 'zod';
import { driverOf } from '../../../../src-main/api/call';
import { WORLD_CALLS as calls } from '../../../../src-main/api/world-calls';
import { UNWATCHED } from '../../../../src-main/engine/base/job';
import { Random } from '../../../../src-main/engine/base/random';
import { Refusal } from '../../../../src-main/engine/base/refusal';
import type { RegionKind } from '../../../../src-main/engine/regions/definition';
import { counterDissimilarity } from '../../../../src-main/engine/regions/dissimilarity';
import type { Region, RegionOptions } from '../../../../src-main/engine/regions/region';
import { Session } from '../../../../src-main/engine/studio/session';
import { compareModes } from '../../../../src-main/engine/tools/compare/compare-modes';
import { loadWorld } from '../../../../src-main/engine/world/load-world';
import { World } from '../../../../src-main/engine/world/world';
import { opened } from '../../support/running';

const WEEDS_A_SECOND = 0.25;
/** The work that all gardens have done, which stands in for a clock. */
let draws = 0;

/** The bed at the observer draws its weeds one by one. Any other gets their mean. */
class Garden implements Region {
  readonly name = 'garden';
  readonly stepSeconds = 1;
  readonly runsInBulk = true;
  readonly commands = {
    weed: ({ bed }: { bed: number }) => {
      if (!(bed in this.state.weeds)) throw new Refusal(`there is no bed ${bed}`);
      this.state.weeds[bed] = 0;
    },
  };

  constructor(
    private readonly options: RegionOptions,
    private readonly state: { time: number; weeds: number[]; detailed: number; seen: number },
  ) {}

  get time() {
    return this.state.time;
  }

  get stepEnd() {
    return this.time + 1;
  }

  runTo(end, observerAt) {
    const { state, options } = this;
    for (; state.time < end; state.time++) {
      const random = new Random(options.seed, state.time);
      const isFine = state.weeds.map((_, bed) => options.mode === 'full' || observerAt(state.time)?.at?.[0] === bed);
      state.weeds = state.weeds.map(
        (count, bed) => count + (isFine[bed] ? Number(random.below(4) === 0) : WEEDS_A_SECOND),
      );
      state.detailed = isFine.filter(Boolean).length;
      state.seen += state.detailed;
      draws += state.detailed;
    }
  }

  census() {
    return [this.state.weeds.length - this.state.detailed, this.state.detailed];
  }

  counters() {
    return new Map([['weeds', this.state.weeds.reduce((sum, count) => sum + count)]]);
  }

  outcome() {
    const { seen, weeds } = this.state;
    return { counters: Object.fromEntries(this.counters()), samples: {}, seen, total: this.time * weeds.length };
  }

  fork(options) {
    return new Garden(options, this.save());
  }

  save() {
    return structuredClone(this.state);
  }
}

const gardenKind: RegionKind = {
  load({ files }) {
    const settings = JSON.parse(files['alibi.json']);
    const fresh = () => ({ time: 0, weeds: Array(settings.beds).fill(0), detailed: 0, seen: 0 });
    const state = z.object({ time: z.int(), weeds: z.array(z.number()), detailed: z.int(), seen: z.int() });
    const region = {
      name: 'garden',
      start: (options) => new Garden(options, fresh()),
      restore: (saved, options) => ({ region: new Garden(options, saved), notes: [] }),
    };
    const definition = {
      kind: 'garden',
      name: 'The garden',
      settings,
      fingerprint: files['alibi.json'],
      levelNames: ['Mean', 'Drawn'],
      longestStep: 1,
      regions: [region],
      path: { isEmpty: false, at: (time) => ({ at: [time % settings.beds, 0] }), nextReading: () => Infinity },
      firstObserver: 'away',
      saving: { state },
      dissimilarity: counterDissimilarity,
    };
    return { definition, diagnostics: [] };
  },
};

const source = { files: { 'alibi.json': JSON.stringify({ kind: 'garden', seed: 1, beds: 10 }) } };
const kinds = new Map([['garden', gardenKind]]);
const { definition } = loadWorld(source, kinds);

test('it plays through the table of calls', () => {
  const world = new World(definition);
  const driver = driverOf(world);
  calls.advance.run(driver, { seconds: 8.5 });
  expect([calls.time.run(driver, {}), calls.counters.run(driver, {}), world.census()]).toEqual([
    8.5,
    { weeds: 20 },
    [10, 0],
  ]);
  world.command(world.region(), 'weed', { bed: 0 });
  expect(calls.counters.run(driver, {})).toEqual({ weeds: 18 });
  calls.observe.run(driver, { observer: { at: [3, 0] } });
  calls.advance.run(driver, { seconds: 1 });
  expect(world.census()).toEqual([9, 1]);
  expect(() => world.command(world.region(), 'weed', { bed: 10 })).toThrow('there is no bed 10');
  expect(() => calls.facts.run(driver, {})).toThrow('a garden world has no planning site');
});

test("it plays, seeks and branches in the studio's session", () => {
  let milliseconds = 0;
  const session = new Session(UNWATCHED, () => milliseconds, kinds);
  const stateAt = (time: number) => {
    for (session.playhead.seek(time); session.playhead.isMoving; ) session.tick();
    return session.world.region().save();
  };
  session.load(source);
  calls.observe.run(session, { observer: 'path' });
  session.playhead.play();
  for (; milliseconds <= 20_000; milliseconds += 125) session.tick();
  session.playhead.pause();
  const played = session.world.region().save();
  expect(played).toMatchObject({ time: 20, seen: 20 });
  expect(stateAt(7)).toMatchObject({ time: 7, seen: 7 });
  expect(stateAt(20)).toEqual(played);
  session.branch(undefined, false);
  expect([session.branches.summaries.length, stateAt(21).seen]).toEqual([2, 21]);
});

test('it saves, and goes on from there as it would have', () => {
  const world = new World(definition, { seed: 5 });
  const driver = driverOf(world);
  calls.observe.run(driver, { observer: 'path' });
  calls.advance.run(driver, { seconds: 30.5 });
  const text = calls.save.run(driver, {});
  const copy = opened(definition, text).world;
  for (const each of [world, copy]) each.advanceTo(100);
  expect(copy.region().save()).toEqual(world.region().save());
  expect(copy.region().save().seen).toBe(100);
  expect(() => opened(definition, text.replace('"seen":30', '"seen":"x"'))).toThrow('damaged at regions[0].state.seen');
});

test('it is compared, adaptive against full', () => {
  const comparison = compareModes(definition, { seconds: 400, seeds: 3, job: UNWATCHED, now: () => draws });
  expect(comparison).toMatchObject({
    speedup: expect.closeTo(10),
    seen: expect.closeTo(0.1),
    levels: ['Mean', 'Drawn'],
  });
  expect(comparison.error).toBeGreaterThan(0);
  expect(comparison.error).toBeLessThan(0.1);
});
