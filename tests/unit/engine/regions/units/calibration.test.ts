import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { fitMixture, quantilesOf } from '../../../../../src-main/engine/regions/units/settings/mixture';
import { calibrate } from '../../../../../src-main/engine/tools/calibration/calibrate-units';
import { calibrationView } from '../../../../../src-main/engine/tools/calibration/delay-histogram';
import { openUnits } from '../../../../../src-main/engine/tools/calibration/open-units';
import { temporaryFolder } from '../../../support/temporary-folder';
import { faultsOf, river, runFor, start, unitsSource, unitsWorld } from '../../../support/units';

const WORLD = { obstacles: river(15, 45), groups: [{ name: 'a', units: 50, speed: 2 }] };

it('recovers the mixture that the samples came from, and no more Gaussians', () => {
  const mixture = [
    { weight: 0.6, mean: 0.2, deviation: 0.05 },
    { weight: 0.4, mean: 1, deviation: 0.3 },
  ];
  const near = (each) =>
    Object.fromEntries(Object.entries(each).map(([key, value]) => [key, expect.closeTo(value, 1.4)]));
  const samples = quantilesOf(mixture, 4000);
  expect(fitMixture(samples, 4)).toEqual(mixture.map(near));
  expect(fitMixture([2, 2, 2], 3)).toEqual([{ weight: 1, mean: 2, deviation: 0.01 }]);
});

it('makes the proxy lose as much time as the full model, on other seeds', () => {
  const calibration = calibrate(unitsWorld(WORLD), { seconds: 200, job: UNWATCHED });
  // Now and then one jam makes a run lose five times as much, so the test takes the middle runs.
  const typical = (world: object, mode: 'full' | 'adaptive') => {
    const runs = Array.from({ length: 24 }, (_, run) => runFor(start(world, mode, 13 + run), 200).outcome().counters);
    const middleOf = (name: string) => {
      const sorted = runs.map((counters) => counters[name]).sort((one, other) => one - other);
      return sorted[11] + sorted[12];
    };
    return { 'seconds of delay': middleOf('seconds of delay'), 'mean arrival time': middleOf('mean arrival time') };
  };
  const [full, fitted] = [typical(WORLD, 'full'), typical({ ...WORLD, calibration }, 'adaptive')];
  expect(Math.abs(fitted['seconds of delay'] / full['seconds of delay'] - 1)).toBeLessThan(0.2);
  expect(Math.abs(fitted['mean arrival time'] / full['mean arrival time'] - 1)).toBeLessThan(0.03);

  const view = calibrationView(unitsWorld({ ...WORLD, calibration }).settings);
  expect(view.bins.flatMap(({ fitted }) => fitted).reduce((sum, share) => sum + share)).toBeCloseTo(1, 6);
  expect(view.agreement).toBeGreaterThan(0.7);
  expect(faultsOf({ ...WORLD, calibration, name: 'renamed' })).toEqual([]);
  expect(faultsOf({ ...WORLD, calibration, planAhead: 3 })).toMatchObject([
    { code: 'old-calibration', severity: 'hint' },
  ]);
}, 60_000);

it('refuses a world in which nobody meets', () => {
  expect(() => calibrate(unitsWorld({}), { seconds: 5, job: UNWATCHED })).toThrow('gave way only 0 times');
});

it.each(['resources/examples/units', 'resources/examples/units-10000', 'tests/fixtures/formats/units-1'])(
  '%s opens with its calibration',
  (folder) => {
    const { settings } = openUnits({ files: { 'alibi.json': readFileSync(join(folder, 'alibi.json'), 'utf8') } });
    expect(calibrationView(settings)).toMatchObject({ isOutdated: false });
  },
);

it('is one command, which keeps the comments, line ends and mark of the file', () => {
  const text = `\ufeff// mine\n${unitsSource(WORLD).files['alibi.json'].slice(0, -2)}, // last\n}\n`.replaceAll(
    '\n',
    '\r\n',
  );
  const folder = temporaryFolder({ 'alibi.json': text });
  const stored = () => readFileSync(join(folder, 'alibi.json'), 'utf8');
  const alibi = (...args) =>
    spawnSync(process.execPath, [resolve('out/cli/alibi.cjs'), 'calibrate', ...args], { encoding: 'utf8' });
  expect(alibi(folder, '--seconds', '40', '--dry-run').stdout).toMatch(/delays of [\d.]+ s on average[\s\S]*#+\|/);
  expect(stored()).toBe(text);
  for (const seconds of ['40', '50']) {
    const { calibration } = JSON.parse(alibi(folder, '--seconds', seconds, '--json').stdout);
    expect(openUnits({ files: { 'alibi.json': stored() } }).settings.calibration).toEqual(calibration);
    expect(stored().replace(/,\r\n {2}"calibration": [\s\S]*\r\n {2}}/, '')).toBe(text);
  }
  expect(alibi('resources/examples/traffic', '--dry-run')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('traffic'),
  });
});
