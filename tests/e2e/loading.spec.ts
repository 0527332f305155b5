import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';
import { expectTurns } from './support/world';

const ASSETS = 'out/renderer/assets';
/** A word that only each heavy library's code holds, also when minified. */
const HEAVY = { 'three.js': 'isObject3D', Monaco: 'monaco-workbench' };

const studio = sharedStudio({ example: 'rovers' });
let letThrough: () => void;
const arrival = new Promise<void>((resolve) => {
  letThrough = resolve;
});

function chunksWith(word: string): string[] {
  return readdirSync(ASSETS).filter(
    (file) => file.endsWith('.js') && readFileSync(join(ASSETS, file), 'utf8').includes(word),
  );
}

test('a project opens and runs while three.js and Monaco are held back', async () => {
  const { page } = studio();
  for (const [library, word] of Object.entries(HEAVY)) {
    expect(chunksWith(word), `the chunks of ${library}`).not.toEqual([]);
    for (const chunk of chunksWith(word))
      await page.route(`**/${chunk}`, (route) => arrival.then(() => route.continue()));
  }
  // A new page opens the last project, as a start does.
  await page.reload({ waitUntil: 'commit' });
  await expect(studio().panel('files')).toContainText('level-3.pddl');
  await studio().panel('timeline').getByRole('button', { name: 'Step forward' }).click();
  await expectTurns(studio(), 1);
  await expect(await studio().showPanel('facts')).toContainText('(at rover1');
  for (const id of ['editor', 'preview']) await expect(await studio().showPanel(id)).toHaveText('Loading…');
  await expect((await studio().showPanel('graph')).locator('canvas')).toBeVisible();
});

test('the heavy panels fill in when their code arrives', async () => {
  letThrough();
  await expect(studio().editor).toContainText('(define (domain rovers)');
  await expect((await studio().showPanel('preview')).locator('.preview-viewport canvas')).toBeVisible();
});

test('a project that is opened again has its panels where they were', async () => {
  const boxes = () => Promise.all(['editor', 'facts'].map((id) => studio().panel(id).boundingBox()));
  const before = await boxes();
  await studio().command('project.close');
  await studio().page.locator('.welcome-recent button').first().click();
  await expect.poll(boxes).toEqual(before);
});
