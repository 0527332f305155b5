/** A recording must give the very run that the game had, whatever the game called and whatever things cost it. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { driverOf } from '../../../src-main/api/call';
import { Game } from '../../../src-main/api/game';
import { Mirror } from '../../../src-main/api/mirror';
import { Recorder } from '../../../src-main/api/recorder';
import { readRecording } from '../../../src-main/api/recording-file';
import { Server } from '../../../src-main/api/rpc/server';
import { WORLD_CALLS as calls } from '../../../src-main/api/world-calls';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { openSpatialWorld, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { attempt, filesOf, frameOf } from '../support/mixed-game';
import { VALLEY, valleySource } from '../support/valley';

function replayed(recording: string | ReturnType<typeof readRecording>, until?: number) {
  const { start, entries } = typeof recording === 'string' ? readRecording(recording) : recording;
  const mirror = new Mirror(start);
  Array.from(mirror.playAll(entries, UNWATCHED, until));
  return mirror;
}

const historiesOf = ({ world }: Pick<Mirror, 'world'>) =>
  world.regions.map(({ name }) => calls.history.run(driverOf(world), { site: name }));

describe('a recording gives the same history', () => {
  test('for a game that uses every call', () => {
    const seed = 1;
    const world = openWorld(filesOf(seed), { seed, record: true });
    for (let frame = 0; frame < 30; frame++) for (const move of frameOf(world, seed, frame)) attempt(world, move);
    const mirror = replayed(world.recording());
    expect(mirror.differsAfter).toBeUndefined();
    expect(historiesOf(mirror)).toEqual(world.sites().map(({ name }) => world.history(name)));
  });

  test('for a sliced game under a budget that went on from a save, and asked about its past', () => {
    const files = readProject(VALLEY);
    const earlier = openWorld(files);
    earlier.advance(200);
    const world = openWorld(files, { saved: earlier.save(), sliced: true, record: true });
    for (let frame = 0; frame < 60; frame++) {
      const site = frame < 30 ? 'Ashford' : 'Brook';
      world.observe([{ site, distance: frame % 20 === 19 ? Number.POSITIVE_INFINITY : 0, visibility: 1 }]);
      if (frame % 15 === 10) world.setBudget(frame === 25 ? 0 : null);
      if (frame === 40) world.beginStory('marco');
      world.advance(6);
      if (frame % 4 === 3) world.prepare(20);
    }
    expect(world.choices().length).toBeGreaterThan(1);
    const mirror = replayed(world.recording());
    expect(mirror.differsAfter).toBeUndefined();
    expect(historiesOf(mirror)).toEqual(world.sites().map(({ name }) => world.history(name)));
  });

  test('for a crowd', () => {
    const crowd = openSpatialWorld(readProject('resources/templates/crowd'), { record: true });
    for (let frame = 0; frame < 40; frame++) {
      crowd.observe({ at: [frame / 2, 6], heading: 90 });
      crowd.advance(0.13);
    }
    const { world } = replayed(crowd.recording());
    expect(crowd.frame().bodies.ids.length).toBeGreaterThan(0);
    expect(calls.frame.run(driverOf(world), {})).toEqual(crowd.frame());
  });

  test('once the oldest calls have given way to a save', () => {
    const game = new Game(valleySource(), { sliced: true });
    const recorder = new Recorder(game.journal, {}, 1000);
    for (let frame = 0; frame < 40; frame++) {
      game.call(calls.observe, { readings: [{ site: 'Ashford', observability: frame % 20 < 10 ? 0 : 1 }] });
      game.call(calls.advance, { seconds: 10 });
      if (frame % 5 === 0) game.call(calls.prepare, { milliseconds: 20 });
    }
    const recording = readRecording(recorder.text(game.world));
    expect(recording.entries.length).toBeLessThan(45);
    expect(historiesOf(replayed(recording))).toEqual(historiesOf(game));
  });
});

test('a replay can stop at any time, and notices a run that differs', () => {
  const world = openWorld(readProject(VALLEY), { record: true });
  for (let frame = 0; frame < 5; frame++) world.advance(100);
  const recording = readRecording(world.recording());
  expect(replayed(recording, 250).world.time).toBe(250);
  recording.start.options.seed = 99;
  expect(replayed(recording).differsAfter).toBe(0);
});

test('nothing is recorded, and no studio is let in, unless the game asks', () => {
  const server = new Server();
  const files = filesOf(2);
  server.dispatch('open', { files });
  expect(() => server.dispatch('recording', {})).toThrow('open it with the option "record"');
  expect(() => server.dispatch('open', { files, attach: true })).toThrow('no studio can attach');
});

describe('the stored format', () => {
  const text = () => readFileSync('tests/fixtures/formats/recording-1.json', 'utf8');

  // A seed need not give the same run in a later version, so this asks only for what the calls themselves decide.
  test('format 1 opens, and its calls are made', () => {
    const mirror = replayed(text());
    expect(mirror.world.time).toBe(480);
    expect(JSON.stringify(historiesOf(mirror))).toContain('(assign (coins hero) 77)');
  });

  test('anything else is refused with its cause', () => {
    const value = JSON.parse(text());
    expect(() => readRecording(text().slice(0, 500))).toThrow('cut short');
    expect(() => readRecording('{"kind":"run","format":3}')).toThrow("not a game's recording");
    expect(() => readRecording(JSON.stringify({ ...value, format: 2 }))).toThrow('has format 2');
    expect(() => readRecording(JSON.stringify({ ...value, packed: { ...value.packed, bytes: 1 } }))).toThrow('damaged');
    const { start } = readRecording(text());
    expect(() => replayed({ start, entries: [{ call: 'constructor', params: {} }] })).toThrow('does not have');
  });
});
