import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { roundedTime } from '../../../../../src-main/engine/project/clock';
import { counterDissimilarity } from '../../../../../src-main/engine/regions/dissimilarity';
import { compareModes } from '../../../../../src-main/engine/tools/compare/compare-modes';
import { modesCsv, sweepCsv } from '../../../../../src-main/engine/tools/compare/comparison-csv';
import { numericSettings, withNumbers } from '../../../../../src-main/engine/tools/compare/numeric-settings';
import { sweep } from '../../../../../src-main/engine/tools/compare/sweep';
import { readProjectSource } from '../../../../../src-main/files/project-folder';

/** A world second costs 8 ms in full and 2 ms adaptively. Seed n counts 100 n, and adaptively 10% less or more. */
function toy() {
  const state = { clock: 0, started: [] };
  const startRegion = ({ mode, seed }) => {
    const bias = mode === 'full' ? 1 : seed % 2 ? 0.9 : 1.1;
    state.started.push(`${mode} ${seed}`);
    state.clock += 500;
    return {
      time: 0,
      stepSeconds: 0.1,
      runsInBulk: true,
      get stepEnd() {
        return roundedTime(this.time + 0.1);
      },
      runTo(end) {
        state.clock += (end - this.time) * (mode === 'full' ? 8 : 2);
        this.time = end;
      },
      census: () => (mode === 'full' ? [0, 10] : [9, 1]),
      outcome() {
        return { counters: { '=uses': 100 * seed * bias }, samples: {}, seen: 1, total: 10, overhead: this.time / 2 };
      },
    };
  };
  const subject = {
    levelNames: ['Coarse', 'Fine'],
    settings: { seed: 1 },
    path: { isEmpty: false, at: () => undefined, nextReading: () => Number.POSITIVE_INFINITY },
    longestStep: 0.1,
    saving: { commands: {} },
    dissimilarity: counterDissimilarity,
    regions: [{ name: 'costs', start: startRegion }],
  };
  return { state, subject, options: { seconds: 10, seeds: 2, job: UNWATCHED, now: () => state.clock } };
}

describe('adaptive against full', () => {
  it('gives the figures that the costs and counts imply', () => {
    const { subject, options } = toy();
    const comparison = compareModes(subject, options);
    const expected = {
      speedup: 4,
      saved: 0.75,
      efficiency: 0.4,
      error: 0.1,
      signedError: 0,
      noise: 0.75,
      overhead: 1 / 16,
    };
    for (const [name, value] of Object.entries(expected)) expect(comparison[name], name).toBeCloseTo(value);
    expect(comparison.full.startMilliseconds).toBeCloseTo(500);
    expect(comparison.adaptive.readings.at(-1)).toEqual({ time: 10, milliseconds: expect.closeTo(2), census: [9, 1] });
    expect(modesCsv(comparison)).toContain(`"counter","'=uses","full",,150,`);
  });

  it('has a noise for one seed too, and runs no full run twice', () => {
    const { subject, options, state } = toy();
    const shared = { ...options, seeds: 1, fullRuns: new Map(), isUntimed: true };
    expect(compareModes(subject, shared).noise).toBe(1);
    compareModes(subject, shared);
    expect(state.started).toEqual(['full 2', 'adaptive 1', 'full 1', 'adaptive 1']);
  });

  it('gives the seeds that ended when it is stopped, with a progress that only rises', () => {
    const { subject, options, state } = toy();
    const fractions = [];
    const job = {
      shouldStop: () => state.started.includes('adaptive 4'),
      report: ({ fraction }) => fractions.push(fraction),
    };
    expect(compareModes(subject, { ...options, seeds: 9, job })).toMatchObject({ seeds: 3, stopped: true });
    expect(fractions).toEqual(fractions.toSorted((first, second) => first - second));
    expect(() => compareModes(subject, { ...options, job })).toThrow('stopped');
  });
});

describe('a sweep', () => {
  const { source } = readProjectSource('resources/examples/smugglers');
  const options = { seconds: 1, seeds: 1, job: UNWATCHED, now: () => performance.now() };

  it('changes a setting of a planning world', () => {
    const result = sweep(source, [{ setting: 'levels[0].turnSeconds', values: [900, 1800] }], options);
    expect(result.points.map(({ comparison }) => comparison.seconds)).toEqual([900, 1800]);
    expect(sweepCsv(result).split('\r\n')[2]).toMatch(/^1800,/);
  });

  it.each([
    ['observer.hysteresis', [0.1, -4], /with observer.hysteresis = -4: .*expected/],
    ['observer.hysterisis', [1], /nearest known key is "hysteresis"/],
    ['levels.9.turnSeconds', [1], /no numeric setting/],
    ['name', [1], /no numeric setting/],
    ['__proto__.x', [1], /no numeric setting/],
    ['seed', Array(401).fill(1), /401 points; the limit is 400/],
  ])('refuses %s at once', (setting, values, message) => {
    expect(() => sweep(source, [{ setting, values }], options)).toThrow(message);
  });

  it('shares a population out among the groups, and keeps pictures', () => {
    const settings = { groups: [{ agents: 1 }, { agents: 1 }, { agents: 1, from: [1, 2] }] };
    const crowd = { files: { 'alibi.json': JSON.stringify(settings) }, binaries: { 'map.png': new Uint8Array(1) } };
    const changed = withNumbers(crowd, settings, [{ name: 'population', value: 100 }]);
    const numbers = numericSettings(JSON.parse(changed.files['alibi.json']));
    expect(numbers.map(({ value }) => value)).toEqual([100, 33, 34, 33]);
    expect(changed.binaries).toBe(crowd.binaries);
  });
});
