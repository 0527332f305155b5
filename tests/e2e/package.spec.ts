import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium, expect, test } from '@playwright/test';
import { electronSwitches } from '../../scripts/electron-runtime';
import { expectSaveKeeps, FILE_FORMS, writeFileForms } from './support/file-forms';

test.skip(process.platform !== 'linux', 'the archive is built on Linux');
test.describe.configure({ mode: 'serial' });

let folder: string;
let unpacked: string;
let app: ChildProcess | undefined;
const executable = () => join(unpacked, 'alibi-studio');
const appArguments = () => [...electronSwitches(), `--user-data-dir=${join(folder, 'profile')}`];

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'alibi-package-'));
  const dist = join(folder, 'dist');
  execFileSync('npx', ['tsx', 'scripts/package.ts', '--no-installer', '--out', dist], { stdio: 'pipe' });
  unpacked = join(folder, 'my apps é');
  mkdirSync(unpacked);
  const archive = readdirSync(dist).find((file) => file.endsWith('.tar.gz'));
  execFileSync('tar', ['-xf', join(dist, archive), '-C', unpacked, '--strip-components=1']);
  rmSync(dist, { recursive: true });
});

test.afterAll(async () => {
  if (app?.exitCode === null) {
    process.kill(-app.pid, 'SIGKILL');
    await once(app, 'exit');
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** A fuse shuts Node's inspector, which Playwright's Electron driver needs, so the page is driven as a browser's. */
async function start() {
  app = spawn(executable(), [...appArguments(), '--remote-debugging-port=0'], { cwd: folder, detached: true });
  let output = '';
  app.stderr.on('data', (text) => {
    output += text;
  });
  await expect.poll(() => output).toMatch(/ws:\/\/\S+\s/);
  const [context] = (await chromium.connectOverCDP(output.match(/ws:\/\/\S+/)[0])).contexts();
  return context.pages()[0] ?? (await context.waitForEvent('page'));
}

test('unpacked elsewhere, the app opens an example, refines it, takes a file by its URL, and keeps every form of file', async () => {
  const page = await start();
  await expect(page).toHaveTitle(/^Rovers/, { timeout: 90_000 });
  const timeline = page.locator('[data-panel="timeline"]');
  await expect(timeline.locator('[data-level="1"][data-status="waiting"]').nth(1)).toBeAttached();
  await page.keyboard.press('Control+Shift+P');
  await page.locator('[cmdk-input]').fill('Fly to the Site');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('level')).toHaveAttribute('data-level', '3');
  await expect(timeline.locator('[data-level="1"][data-status="explained"]').last()).toBeAttached();

  const other = join(folder, 'other one');
  execFileSync(process.execPath, ['out/cli/alibi.cjs', 'init', other, '--example', 'handover']);
  const problem = join(other, 'problem.pddl');
  writeFileSync(problem, Buffer.concat([Buffer.from('; caf\xe9 \x80\n', 'latin1'), readFileSync(problem)]));
  writeFileForms(other);
  execFileSync(executable(), [...appArguments(), pathToFileURL(problem).href], { stdio: 'pipe' });
  await expect(page).toHaveTitle(/Handover/);
  await expect(page.locator('.view-lines').last()).toContainText('café €');
  await expect(page.getByText('Windows-1252')).toBeVisible();

  for (const form of FILE_FORMS) {
    await page.keyboard.press('Control+P');
    await page.getByRole('combobox', { name: 'Go to a file' }).fill(form[0]);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('textbox', { name: `Text of ${form[0]}` })).toBeFocused();
    await expectSaveKeeps(page, other, form);
  }
});

test('it holds the notices of what it bundles, with the fonts and Chromium', () => {
  const notices = (file: string) => readFileSync(join(unpacked, 'resources/third-party-notices', file), 'utf8');
  expect(notices('main-process.md')).toMatch(/^## chokidar .*^## zod .*Permission is hereby granted/ms);
  expect(notices('window.md')).toMatch(/variable\/inter .*SIL OPEN FONT LICENSE.*jetbrains-mono .*^## monaco-editor/ms);
  expect(notices('inside-monaco-editor.txt')).toContain('THIRD-PARTY');
  expect(readdirSync(unpacked)).toContain('LICENSES.chromium.html');
});

test('the fuses keep it from running other code', async () => {
  const wire = await getCurrentFuseWire(executable());
  const isOn = (name: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  expect(isOn('RunAsNode')).toBe(false);
  expect(isOn('EnableNodeOptionsEnvironmentVariable')).toBe(false);
  expect(isOn('EnableNodeCliInspectArguments')).toBe(false);
  expect(isOn('GrantFileProtocolExtraPrivileges')).toBe(false);
  expect(isOn('OnlyLoadAppFromAsar')).toBe(true);
});

test('it can be added to the desktop, for PDDL files', () => {
  const data = join(folder, 'data');
  execFileSync(join(unpacked, 'add-to-desktop.sh'), { env: { ...process.env, XDG_DATA_HOME: data } });
  const entry = readFileSync(join(data, 'applications/alibi-studio.desktop'), 'utf8');
  expect(entry).toContain(`Exec="${executable()}" %f\n`);
  expect(entry).toContain('MimeType=text/x-pddl;');
  expect(readFileSync(entry.match(/^Icon=(.*)/m)[1]).toString('latin1', 1, 4)).toBe('PNG');
  expect(readFileSync(join(data, 'mime/packages/alibi-studio.xml'), 'utf8')).toContain('pattern="*.pddl"');
});
