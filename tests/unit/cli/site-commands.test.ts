import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/temporary-folder';
import { VALLEY } from '../support/valley';

function alibi(command: string, ...args: string[]) {
  const { status, stdout } = spawnSync(process.execPath, ['out/cli/alibi.cjs', command, VALLEY, '--json', ...args], {
    encoding: 'utf8',
  });
  return { status, ...JSON.parse(stdout) };
}

test('one site follows the schedule while travellers come, and query goes on from the saved run', () => {
  const run = join(temporaryFolder(), 'run.json');
  const result = alibi(
    'simulate',
    '--site',
    'abbey',
    '--schedule',
    '1:9,3:2',
    '--send',
    'nell=Abbey',
    '--save-run',
    run,
  );
  expect(result).toMatchObject({ status: 0, site: 'Abbey', level: 3, time: 544 });
  expect(result.travellers).toContainEqual({ name: 'nell', at: 'Abbey' });
  expect(result.turns.map(({ change }) => change)).toContainEqual(
    expect.objectContaining({ kind: 'spawn', name: 'nell', site: 'Brook' }),
  );
  const { doings } = alibi('query', '--run', run, '--agent', 'Brook/ann');
  expect(new Set(doings.map(({ site, level }) => `${site} ${level}`))).toEqual(new Set(['Brook 3']));
});

test("stats counts a site's own problem", () => {
  const [village, abbey] = [alibi('stats'), alibi('stats', '--site', 'Abbey')];
  expect([village.site, village.sites.length]).toEqual(['Ashford', 3]);
  expect(abbey.levels[0].groundActions).toBeLessThan(village.levels[0].groundActions);
  expect(alibi('stats', '--site', 'Abey')).toMatchObject({
    status: 2,
    error: expect.stringContaining('did you mean "Abbey"'),
  });
});
