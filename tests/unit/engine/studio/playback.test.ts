/** The worker keeps the clock: these tests only say play, pause, step and seek, and let real time pass. */
import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../../../src-main/engine/base/job';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { openStudio, seeing } from '../../support/studio';
import { example, withSettings } from '../../support/worlds';

const rovers = example('rovers');
const NEAR = seeing(0, 1);

describe('a site', () => {
  test('takes as many turns a second as the speed says, and finishes its turn after a pause', () => {
    const window = openStudio(rovers);
    window.setSpeed({ speed: 4 });
    window.play();
    const { playback, site } = window.wait(1.1);
    expect([playback.time, site.place.turnsPerSecond, window.world.time]).toEqual([expect.closeTo(4.4), 4, 4]);
    window.pause();
    expect(window.wait(1).playback).toMatchObject({ playing: false, isMoving: false, time: 5, end: 5 });
  });

  test('runs the same at any speed as by accepting turn after turn', () => {
    const [slow, fast, accepted] = [1, 2, 3].map(() => openStudio(example('smugglers')));
    for (const [window, speed] of [
      [slow, 2],
      [fast, 64],
    ]) {
      window.setSpeed({ speed });
      window.play();
      window.wait(8.5 / speed);
      window.stop();
      window.take(12 - window.status.turnCount);
    }
    accepted.take(12);
    expect([slow.history(), fast.history()]).toEqual([accepted.history(), accepted.history()]);
  });

  test('shows at once what the observer sees, but changes its level only between turns', () => {
    const window = openStudio(rovers);
    window.play();
    window.wait(0.5);
    window.observe({ observer: NEAR });
    expect(window.wait(0.2).site.place.progress).toBeCloseTo(0.7);
    expect(window.status).toMatchObject({ level: 1, observation: { observability: 1 } });
    window.wait(0.5);
    expect(window.history().map(({ level, alibi }) => [level, alibi !== undefined])).toEqual([[1, true]]);
    expect(window.status.level).toBe(3);
  });

  test('plays what has happened before it runs on, and steps and seeks without running', () => {
    const window = openStudio(rovers).take(3);
    window.step({ direction: -1 });
    window.step({ direction: -1 });
    expect(window.wait(1).playback).toMatchObject({ time: 1, end: 3 });
    window.step({ direction: 1 });
    expect(window.wait(1).playback).toMatchObject({ time: 2, end: 3 });
    window.seek({ time: 0.5 });
    window.play();
    expect(window.wait(2).playback).toMatchObject({ time: expect.closeTo(2.5), end: 3 });
    expect(window.wait(2).playback).toMatchObject({ time: expect.closeTo(4.5), end: 4 });
  });

  test('replays an alibi and stops at its end', () => {
    const window = openStudio(rovers).take(3);
    window.pin({ level: 2 });
    const turnId = window.findTurn({ time: 1.5 });
    window.replay({ turnId });
    expect(window.show()).toMatchObject({ playback: { time: 1 }, site: { place: { replayingId: turnId } } });
    expect(window.wait(20).playback).toMatchObject({ playing: false, time: 2, end: 3 });
  });

  test('leaves a proposed or forced turn for the designer, however long that takes', () => {
    const window = openStudio(rovers);
    window.act({ action: '(move rover1 waypoint6 waypoint3)' });
    expect(window.show().site.turn.proposal.turn.actions).toContainEqual(expect.objectContaining({ told: true }));
    expect(window.wait(5).site.place).toMatchObject({ progress: 1, isReviewing: true });
    expect(window.status.turnCount).toBe(0);
    window.acceptTurn();
    expect(window.facts()).toHaveProperty(['(at rover1 waypoint3)']);
  });

  test('pauses on the turn that makes a watched condition true, even at the highest speed', () => {
    const window = openStudio(example('smugglers'));
    window.pauseWhen({ text: '(night)' });
    window.setSpeed({ speed: 64 });
    window.play();
    expect(window.wait(1).playback).toMatchObject({ playing: false, time: 4 * 3600 });
    window.play();
    expect(window.wait(1).playback).toMatchObject({ playing: false, time: 28 * 3600 });
  });

  test('goes to the very end, though a turn was under way', () => {
    const window = openStudio(rovers);
    window.play();
    window.wait(1.5);
    window.seek({ time: Number.POSITIVE_INFINITY });
    expect(window.show().playback).toMatchObject({ time: 2, end: 2 });
  });

  test('follows an edited threshold while it is paused', () => {
    const town = example('smugglers');
    const [coarse, fine] = JSON.parse(town.files['alibi.json']).levels;
    const source = (observability) => withSettings(town, { levels: [coarse, { ...fine, observability }] });
    const window = openStudio(source(0.9)).take(1, seeing(999, 1));
    expect([window.status.level, window.edit(source(0.1))]).toEqual([1, 'kept']);
    window.observe({ observer: seeing(999, 1) });
    expect(window.status.level).toBe(2);
  });

  test('is told only what has changed', () => {
    const window = openStudio(rovers);
    expect(window.show()).toMatchObject({ run: { isAnother: true, site: { scenes: expect.anything() } } });
    window.play();
    window.show();
    expect(window.wait(0.5)).toMatchObject({ run: undefined, site: { status: undefined, turn: undefined } });
    window.branch({ newSeed: false });
    expect(window.show().run).toMatchObject({ isAnother: true, branchId: 1, site: { scenes: undefined } });
  });
});

describe.each([
  ['a site', rovers],
  ['a map', readProjectSource('resources/templates/crowd').source],
])('%s', (_, source) => {
  test('stops playing where its work is stopped, and can go on from there', () => {
    let isStopped = false;
    const window = openStudio(source, { job: { ...UNWATCHED, shouldStop: () => isStopped } });
    window.play();
    window.wait(1.5);
    isStopped = true;
    expect(() => window.wait(2)).toThrow('stopped');
    isStopped = false;
    expect(window.wait(1).playback).toMatchObject({ playing: false, isMoving: false });
    window.play();
    expect(window.wait(2.2).playback.end).toBeGreaterThanOrEqual(3);
  });

  test('goes on playing through an edit, from the start', () => {
    const window = openStudio(source);
    window.play();
    window.wait(2.5);
    const settings = source.files['alibi.json'].replace(/("seed": \d+,)|(?="(map|levels)":)/, '"seed": 77,');
    expect(window.edit({ ...source, files: { ...source.files, 'alibi.json': settings } })).toBe('restarted');
    expect(window.wait(1.2)).toMatchObject({ playback: { playing: true, time: expect.closeTo(1.2, 0) } });
    expect(window.world.seed).toBe(77);
  });
});

test('a map that cannot keep up says what speed it reaches', () => {
  let milliseconds = 0;
  // Each look at the clock takes so long that a tick has time for one step.
  const window = openStudio(readProjectSource('resources/templates/units').source, { now: () => (milliseconds += 90) });
  window.setSpeed({ speed: 16 });
  window.play();
  const paces = Array.from({ length: 30 }, () => window.show().playback.pace);
  expect([paces[0], paces.at(-1) < 1]).toEqual([undefined, true]);
});
