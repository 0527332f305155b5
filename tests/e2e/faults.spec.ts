import { expect, sharedStudio, test } from './support/studio';
import { write } from './support/world';

const studio = sharedStudio({ withoutPreview: true, env: { ALIBI_WORKER_MEMORY_MB: '200' } });
const problems = () => studio().panel('problems');

/** Gives every worker that starts from now on to the tests, by its name. */
test.beforeAll(() =>
  studio().app.evaluate(() => {
    globalThis.startedWorkers = [];
    process.on('worker', (worker) => globalThis.startedWorkers.push(worker));
  }),
);

test('a worker past its memory budget is replaced, and the unsaved text stays', async () => {
  const { page } = studio();
  await studio().openFile('level-1.pddl');
  await page.keyboard.type('; unsaved\n');
  const sound = studio().read('level-3.pddl');
  write(studio(), 'level-3.pddl', `(define (domain big) (:predicates ${'(p ?a ?b ?c) '.repeat(600_000)}))`);
  await expect(
    page.getByText(/language worker was replaced: it passed its memory budget of 200 MB/).first(),
  ).toBeVisible();
  write(studio(), 'level-3.pddl', sound.replace('(:predicates', '(:predicates (odd ?x - nothing)'));
  await studio().showPanel('problems');
  await expect(problems()).toContainText('undeclared type "nothing"');
  await expect(studio().editor).toContainText('; unsaved');
  write(studio(), 'level-3.pddl', sound);
  await expect(problems()).not.toContainText('nothing');
});

test('a worker that throws is replaced, and its work goes on', async () => {
  const { page, app } = studio();
  await app.evaluate(() =>
    globalThis.startedWorkers.findLast((each) => each.threadName === 'language').postMessage(null),
  );
  await expect(page.getByText(/language worker was replaced: Cannot destructure/)).toBeVisible();
  await studio().openFile('level-1.pddl');
  await page.keyboard.type(')');
  await expect(problems()).toContainText('level-1.pddl');
  await page.keyboard.press('Backspace');
  await expect(problems()).not.toContainText('level-1.pddl');
});

test('a panel that fails leaves the window working, and can be tried again', async () => {
  const { page } = studio();
  await page.evaluate(() => {
    const working = window.ResizeObserver;
    window.mend = () => Object.assign(window, { ResizeObserver: working });
    window.ResizeObserver = class extends working {
      observe(element: Element) {
        if (element.closest('[data-panel="outline"]')) throw new Error('a made-up fault');
        super.observe(element);
      }
    };
  });
  const outline = await studio().showPanel('outline');
  await studio().openFile('level-2.pddl');
  await expect(outline).toContainText('This panel has failed');
  await expect(outline).toContainText('a made-up fault');
  await page.keyboard.type('; still here\n');
  await expect(studio().editor).toContainText('; still here');
  await page.evaluate(() => window.mend());
  await outline.getByRole('button', { name: 'Try Again' }).click();
  await expect(outline).toContainText('move');
});
