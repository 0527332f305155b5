/** The disks of Windows and macOS, as far as a stand-in for Node's file functions can show them. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { checkOutputs, ownFiles } from '../../../src-main/files/outputs';
import { projectTree, readProjectSource } from '../../../src-main/files/project-folder';
import { saveFile } from '../../../src-main/files/save';
import { watchFolder } from '../../../src-main/files/watch-folder';
import { temporaryFolder } from '../support/temporary-folder';

const disk = vi.hoisted(() => ({ ignoresCase: false, refusedRenames: 0, watched: [] }));

vi.mock('node:fs', async (original) => {
  const fs = await original();
  const listed = (path: string) =>
    path.split('/').reduce((folder, name) => {
      const names = fs.statSync(`${folder}/`, { throwIfNoEntry: false }) ? fs.readdirSync(`${folder}/`) : [];
      return `${folder}/${names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name}`;
    });
  const ignoringCase = (name: string) => [
    name,
    (path, ...rest) => fs[name](disk.ignoresCase ? listed(path) : path, ...rest),
  ];
  return {
    ...fs,
    ...Object.fromEntries(
      ['statSync', 'lstatSync', 'readdirSync', 'readFileSync', 'openSync', 'accessSync'].map(ignoringCase),
    ),
    // Like Node's own, it keeps the case that it was given.
    realpathSync: (path) => (disk.ignoresCase ? fs.realpathSync(listed(path)) && path : fs.realpathSync(path)),
    watch: (path, ...rest) => disk.watched.push(path) && fs.watch(path, ...rest),
  };
});

vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  const held = Object.assign(new Error('held'), { code: 'EBUSY', syscall: 'rename' });
  return { ...fs, rename: (from, to) => (disk.refusedRenames-- > 0 ? Promise.reject(held) : fs.rename(from, to)) };
});

const onWindows = () => vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');

afterEach(() => {
  vi.restoreAllMocks();
  Object.assign(disk, { ignoresCase: false, refusedRenames: 0, watched: [] });
});

it('a save on Windows waits for a scanner to let go of the file, but not for ever', async () => {
  const folder = temporaryFolder({ file: 'old' });
  onWindows();
  disk.refusedRenames = 3;
  await saveFile(join(folder, 'file'), 'new');
  disk.refusedRenames = Number.POSITIVE_INFINITY;
  vi.spyOn(Date, 'now').mockReturnValueOnce(0).mockReturnValueOnce(5000).mockReturnValue(60_000);
  await expect(saveFile(join(folder, 'file'), 'newer')).rejects.toThrow('another program is using it');
  expect([readdirSync(folder), readFileSync(join(folder, 'file'), 'utf8')]).toEqual([['file'], 'new']);
});

it('a watch on Windows holds only the top folder, and hears of changes below it', async () => {
  const root = temporaryFolder();
  mkdirSync(join(root, 'a/b'), { recursive: true });
  const onChange = vi.fn();
  onWindows();
  const watcher = watchFolder(root, true, onChange);
  onTestFinished(() => watcher.close());
  onChange.mockClear();
  await vi.waitFor(() => {
    writeFileSync(join(root, 'a/b/file'), 'text');
    expect(onChange).toHaveBeenCalled();
  }, 5000);
  expect(disk.watched).toEqual([root]);
});

const MIXED_CASE = {
  'World/alibi.json': JSON.stringify({ problem: 'Problem.pddl', levels: [{ domain: 'LEVELS/fine.pddl' }] }),
  'World/problem.pddl': '(problem)',
  'World/levels/Fine.pddl': '(fine)',
  'World/levels/spare.pddl': '(spare)',
};

it('on a disk that ignores case, a file has the one name that alibi.json gives it', () => {
  const folder = temporaryFolder(MIXED_CASE);
  disk.ignoresCase = true;
  const project = readProjectSource(join(folder, 'world/Levels/FINE.pddl'));
  const files = ['LEVELS/fine.pddl', 'LEVELS/spare.pddl', 'Problem.pddl', 'alibi.json'];
  expect(project.root).toBe(join(folder, 'World'));
  expect(Object.keys(project.source.files).sort()).toEqual(files);
  expect(
    projectTree(project.root)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(['LEVELS', ...files]);
  const output = { path: join(folder, 'WORLD/PROBLEM.PDDL'), role: 'an export', kind: 'source' } as const;
  expect(() => checkOutputs([output], ownFiles(project))).toThrow("project's own files");
});

it.skipIf(process.platform !== 'linux')('on a disk that heeds case, every file keeps its own name', () => {
  const root = join(temporaryFolder(MIXED_CASE), 'World');
  expect(projectTree(root).map(({ path }) => path)).toContain('levels/Fine.pddl');
  expect(readProjectSource(root).source.files).not.toHaveProperty(['Problem.pddl']);
});
