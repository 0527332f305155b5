import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { HAMLET, PLAIN_HAMLET } from '../support/hamlet';

const [ROVERS, HANDOVER, SMUGGLERS] = ['rovers', 'handover', 'smugglers'].map((name) => `resources/examples/${name}`);
const CHECKER = 'tests/unit/support/check_history.py';
const folder = mkdtempSync(join(tmpdir(), 'alibi-world-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs the built command. */
function alibi(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['out/cli/alibi.cjs', ...args], { encoding: 'utf8' });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

function roversWith(file: string, from: string, to: string) {
  const copy = mkdtempSync(join(folder, 'røvers '));
  cpSync(ROVERS, copy, { recursive: true });
  writeFileSync(join(copy, file), readFileSync(join(copy, file), 'utf8').replace(from, to));
  return copy;
}

const detour = (project: string, ...more: string[]) =>
  alibi('simulate', project, '--script', `${ROVERS}/detour.script`, '--schedule', '1:2,2:0', ...more);

it("counts the paper's atoms and action instances", () => {
  const { levels } = alibi('stats', ROVERS, '--json').json();
  expect(levels.map(({ atoms, actionInstances }) => [atoms, actionInstances])).toEqual([
    [280, 522],
    [361, 522],
    [409, 16_768],
  ]);
  expect(alibi('stats', ROVERS).stdout).toMatch(/1\.94e84.*\n.*4\.70e108.*\n.*1\.32e123/);
});

describe('check', () => {
  it.each([ROVERS, HANDOVER, SMUGGLERS])('finds nothing in %s', (project) => {
    expect(alibi('check', project)).toMatchObject({ status: 0, stdout: 'No errors, no warnings.\n' });
  });

  it('gives the file, line, column and cause', () => {
    const project = roversWith('level-2.pddl', '(dock ?w) (carry', '(dok ?w) (carry');
    const { status, stderr } = alibi('check', project);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`${join(project, 'level-2.pddl')}:30:36: error: `)]);
  });
});

it('prints one JSON value also where there is no result', () => {
  const project = roversWith('level-2.pddl', '(dock ?w) (carry', '(dok ?w) (carry');
  expect(alibi('stats', project, '--json').json().diagnostics).toMatchObject([{ line: 30, column: 36 }]);
  expect(alibi('stats', 'nowhere', '--json').json().error).toContain('nowhere');
});

describe('simulate', () => {
  it('prints the history', () => {
    const { status, json } = detour(ROVERS, '--json');
    expect([status, json().turns[0].alibi.length]).toEqual([0, 3]);
  });

  it('exits 1 without an alibi, 3 at a limit, and warns of a near alibi', () => {
    const strict = roversWith('alibi.json', '["been-at"]', '[]');
    expect(detour(strict)).toMatchObject({ status: 1, stderr: expect.stringMatching(/turn 1 of level 1.*been-at/) });
    expect(detour(strict, '--accuracy', '0.9')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('contradict (been-at'),
    });
    expect(detour(ROVERS, '--depth-cutoff', '2', '--search', 'breadth-first').status).toBe(3);
  });

  it('exits 2 for a bad schedule, script or path', () => {
    const script = join(folder, 'bad.script');
    writeFileSync(script, '; first\n(move rover1 waypoint6 waypoint3) (move rover2 waypoint1 waypoint5)');
    expect(alibi('simulate', ROVERS, '--schedule', '1:1', '--script', script)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/bad.script:2:35: error: .*\(at rover2 waypoint1\) does not hold/),
    });
    for (const args of [
      [ROVERS, '--schedule', '4:1'],
      [ROVERS, '--schedule', '1-5'],
      [ROVERS],
      ['nowhere', '--schedule', '1:1'],
    ]) {
      expect(alibi('simulate', ...args).status).toBe(2);
    }
  });

  it('goes on from a saved run as if it had never stopped', () => {
    const run = join(folder, 'half.run.json');
    alibi('simulate', ROVERS, '--seed', '4', '--schedule', '1:6,2:2', '--save-run', run);
    expect(alibi('simulate', ROVERS, '--run', run, '--schedule', '1:3,3:2').stdout).toBe(
      alibi('simulate', ROVERS, '--seed', '4', '--schedule', '1:6,2:2,1:3,3:2').stdout,
    );
  });

  it.for([
    [ROVERS, '1:40,3:5,2:6,1:9,2:0,1:3,3:0'],
    [HANDOVER, '1:7,2:3,1:5,2:0'],
  ])(
    'writes a history of %s that the independent checker accepts, and refuses without its last alibi',
    ([project, schedule]) => {
      const history = join(folder, 'history.json');
      for (const seed of ['1', '2', '3']) {
        expect(alibi('simulate', project, '--schedule', schedule, '--seed', seed, '--history', history).status).toBe(0);
        expect(spawnSync('python3', [CHECKER, project, history, schedule], { encoding: 'utf8' }).stdout).toMatch(
          /^consistent/,
        );
      }
      const damaged = JSON.parse(readFileSync(history, 'utf8'));
      delete damaged.turns.findLast(({ alibi }) => alibi).alibi;
      writeFileSync(history, JSON.stringify(damaged));
      expect(spawnSync('python3', [CHECKER, project, history, schedule], { encoding: 'utf8' }).stderr).toMatch(
        /^inconsistent/,
      );
    },
  );
});

describe('query and compare', () => {
  const query = (...args: string[]) =>
    alibi('query', SMUGGLERS, '--script', `${SMUGGLERS}/theft.script`, '--schedule', '1:14', ...args);

  it('answer who had been in the shop by 02:00, and tell a day', () => {
    expect(query('(footprints ?who shop)', '--at', '02:00')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('?who = silas'),
    });
    expect(query('(at vera shop)')).toMatchObject({ status: 1, stdout: 'no\n' });
    expect(query('--agent', 'silas').stdout).toMatch(/day 2 01:\d\d {2}silas empties the till of hugo/);
  });

  it('give each counter for each level', () => {
    const { counters, modes, speedup } = alibi(
      'compare',
      SMUGGLERS,
      '--seconds',
      '7200',
      '--seeds',
      '2',
      '--json',
    ).json();
    expect([counters.length, modes.map(({ mode }) => mode), speedup > 0]).toEqual([4, [1, 2, 'adaptive'], true]);
    expect(alibi('run', SMUGGLERS, '--seconds', '7200', '--mode', 'full', '--json').json()).toMatchObject({
      time: 7200,
      turns: 24,
    });
  });
});

it("simulate anchors nothing, unless it is told to use the project's horizon", () => {
  const project = roversWith('alibi.json', '"agents"', '"horizon": { "turns": 5 }, "agents"');
  const simulated = (...more: string[]) => alibi('simulate', project, '--schedule', '1:20,3:0', ...more);
  const whole = simulated('--json').json();
  expect([whole.turns.length, whole.anchors, whole.forgotten]).toEqual([20, 0, undefined]);
  expect(simulated('--horizon').stdout).toMatch(/^forgotten: 15 turns, up to 15 s; anchors beyond the horizon: 2\n16 /);
});

describe('a project that needs no grounding', () => {
  it('is simulated with every errand turn explained, and goes on from its saved run', () => {
    const saved = join(folder, 'hamlet.run.json');
    const whole = alibi('simulate', HAMLET, '--schedule', '1:5,2:3', '--json').json();
    expect(whole.turns[0].actions).toContain('(go ann home field)');
    expect(whole.turns[0].alibi[0].actions).toContain('(walk ann home lane)');
    alibi('simulate', HAMLET, '--schedule', '1:3', '--save-run', saved);
    expect(alibi('simulate', HAMLET, '--run', saved, '--schedule', '1:2,2:3', '--json').json()).toEqual(whole);
    expect(alibi('query', HAMLET, '(at ann ?where)', '--at', '06:02', '--run', saved).stdout).toBe('?where = bridge\n');
  });

  it.each([
    ['simulate', HAMLET, '--schedule', '1:6'],
    ['run', PLAIN_HAMLET, '--seconds', '5400'],
  ])('tells of failed goals in %s', (...command) => {
    expect(alibi(...command).stdout).toMatch(/failed goal \(at \?self tower\) \(goals\[2\]\)\n {4}cal: \w/);
    expect(alibi(...command, '--json').json().failedGoals).toContainEqual(
      expect.objectContaining({ agent: 'cal', index: 2 }),
    );
  });
});

it("calibrate stores a level's weights and moves nothing else, unless it is a dry run or out of time", () => {
  const copy = mkdtempSync(join(folder, 'smugglers '));
  cpSync(SMUGGLERS, copy, { recursive: true });
  const file = join(copy, 'alibi.json');
  const given = `// Ours\n${readFileSync(file, 'utf8').replace(/"land-brandy": 0\.\d+/, '"land-brandy": 50')}`;
  writeFileSync(file, given);
  const { levels } = alibi('calibrate', copy, '--runs', '4', '--dry-run', '--json').json();
  const brandy = levels[0].actions.find(({ action }) => action === 'land-brandy');
  expect(Math.abs(brandy.after - brandy.finest)).toBeLessThan((brandy.before - brandy.finest) / 2);
  expect(alibi('calibrate', copy, '--time-limit', '0.001').status).not.toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(given);
  expect(alibi('calibrate', copy, '--runs', '4').status).toBe(0);
  const stored = readFileSync(file, 'utf8');
  expect(stored).toContain(JSON.stringify(brandy.weights.at(-1).weight));
  const outsideLevels = (text: string) => text.replace(/"levels".*"clock"/s, '');
  expect([stored === given, outsideLevels(stored)]).toEqual([false, outsideLevels(given)]);
});
