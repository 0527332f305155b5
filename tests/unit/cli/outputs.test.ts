import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, existsSync, linkSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Host } from '../../../src-main/cli/serve/host';
import { checkOutputs, fileOfOption, kindByName, ownFiles } from '../../../src-main/files/outputs';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { temporaryFolder } from '../support/temporary-folder';

const SAVED_RUN = readFileSync('tests/fixtures/format-1/theft.run.json');

/** A folder with a planning project in `w`, a crowd in `crowd`, and some files beside them. */
function workplace() {
  const folder = temporaryFolder({ turns: '', 'old.json': SAVED_RUN, 'old.csv': 'a,b\n' });
  cpSync('resources/examples/handover', join(folder, 'w'), { recursive: true });
  cpSync('resources/templates/crowd', join(folder, 'crowd'), { recursive: true });
  return folder;
}

function contentsOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), 'utf8')]);
}

function alibi(cwd: string, line: string, { stdout = 'pipe', input = '', node = [] } = {}) {
  const command = [...node, resolve('out/cli/alibi.cjs'), ...line.split(' ')];
  return spawnSync(process.execPath, command, { cwd, input, encoding: 'utf8', stdio: ['pipe', stdout, 'pipe'] });
}

describe('an output', () => {
  // Most of these would run for hours if the work came first.
  it.each([
    ['simulate w --schedule 1:99999999 --save-run w/alibi.json', "project's own files"],
    ['simulate w --schedule 1:99999999 --script turns --history ./turns', 'the file of --script'],
    ['simulate w --schedule 1:99999999 --history same --save-run w/../SAME', 'the file of --history'],
    ['query w (x) --run old.json --history old.json', 'the file of --run'],
    ['run crowd --seconds 9e9 --trajectory crowd/map.txt', "project's own files"],
    ['compare w --seconds 9e9 --csv w/level-1.pddl', "project's own files"],
    ['compare w --seconds 9e9 --csv nowhere/r.csv', 'no such file or folder'],
    ['graph w/level-2.pddl w/problem.pddl --graphml w/problem.pddl', 'the problem'],
    ['avoid crowd --out crowd/map.txt', "project's own files"],
    ['export crowd --out w', 'a file of the project in'],
  ])('is refused before the work: %s', (line, cause) => {
    const folder = workplace();
    const before = contentsOf(folder);
    expect(alibi(folder, line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
    expect(contentsOf(folder)).toEqual(before);
  });

  it('replaces the saved run that it went on from, and an earlier history', () => {
    const folder = workplace();
    const outputs = '--schedule 1:1 --save-run w/a.json --history w/h.json';
    expect(alibi(folder, `simulate w ${outputs}`).status).toBe(0);
    expect(alibi(folder, `simulate w --run w/a.json ${outputs}`).status).toBe(0);
    expect(JSON.parse(readFileSync(join(folder, 'w/h.json'), 'utf8')).turns).toHaveLength(2);
  });

  it('is recognised through links, and replaces no saved run or source of another kind', () => {
    const folder = workplace();
    const at = (file: string) => join(folder, file);
    symlinkSync('w', at('linked'));
    symlinkSync('w/problem.pddl', at('soft'));
    symlinkSync('new', at('dangling'));
    linkSync(at('w/problem.pddl'), at('hard'));
    const project = ownFiles(readProjectSource(at('w')));
    const check = (kind, ...files: string[]) =>
      checkOutputs(
        files.map((file) => fileOfOption('--out', resolve(folder, file), kind)),
        project,
      );
    for (const file of ['linked/problem.pddl', 'soft', 'hard'])
      expect(() => check('source', file), file).toThrow("project's own files");
    expect(() => check('result', 'new', 'dangling')).toThrow('the file of --out');
    expect(() => check('result', 'old.json')).toThrow('a saved run');
    expect(() => check('run', 'w/give.script')).toThrow('a source file');
    expect(() => check('run', 'alibi.json')).toThrow('a project file');
    check('run', 'old.json');
    check('result', 'old.csv', '/dev/null', '/dev/null');
    check(kindByName('copy.script'), 'w/give.script');
  });

  it('does not replace the file that standard output goes to', () => {
    const folder = workplace();
    const stdout = openSync(join(folder, 'r.txt'), 'w');
    const { status, stderr } = alibi(folder, 'simulate w --schedule 1:1 --history r.txt', { stdout });
    closeSync(stdout);
    expect([status, stderr]).toEqual([2, expect.stringContaining('standard output')]);
  });

  it("of the server's save is held to the same rule", async () => {
    const folder = workplace();
    const { dispatch } = new Host();
    const [path, file] = [join(folder, 'w'), join(folder, 'slot')];
    await dispatch('open', { path });
    await expect(dispatch('save', { file: join(path, 'problem.pddl') })).rejects.toMatchObject({ code: 'refused' });
    await dispatch('save', { file });
    await dispatch('open', { path, savedFile: file });
    await dispatch('save', { file });
    await dispatch('open', { path, savedFile: file });
  });
});

it.skipIf(!existsSync('/dev/full')).each(['simulate w --schedule 1:1', '--help', 'serve w'])(
  'a full disk on standard output gets a message: %s',
  (line) => {
    const stdout = openSync('/dev/full', 'w');
    const input = '{"jsonrpc":"2.0","id":1,"method":"time"}\n';
    const { status, stderr } = alibi(workplace(), line, { stdout, input });
    closeSync(stdout);
    expect([status, stderr]).toEqual([2, 'alibi: error: standard output: the disk is full\n']);
  },
);

it('a heap that fills at once gets a message, and a small one that suffices changes nothing', () => {
  const line = 'simulate resources/examples/kingdom --schedule 2:3000 --json';
  const { status, stdout, stderr } = alibi('.', line, { node: ['--max-old-space-size=12'] });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^(Grounding.*\n)*alibi: error: [^\n]*memory[^\n]*\n$/)]);
  expect(JSON.parse(stdout).error).toContain('memory');
  const small = 'simulate resources/examples/handover --schedule 1:2';
  expect(alibi('.', small, { node: ['--max-old-space-size=64'] })).toMatchObject({
    status: 0,
    stdout: alibi('.', small).stdout,
  });
});
