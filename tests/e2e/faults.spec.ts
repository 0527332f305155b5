import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';
import { clock, closePreview, expectTurns, turnsAt, write } from './support/world';

const studio = sharedStudio({ withoutPreview: true, env: { ALIBI_WORKER_MEMORY_MB: '200' } });
const problems = () => studio().panel('problems');

/** Gives every worker that starts from now on to the tests, by its name. */
test.beforeAll(() =>
  studio().app.evaluate(() => {
    globalThis.startedWorkers = [];
    process.on('worker', (worker) => {
      globalThis.startedWorkers.push(worker);
      worker.on('message', ({ kept }) => {
        if (kept) globalThis.lastKept = JSON.parse(Buffer.from(kept).toString());
      });
    });
  }),
);

const NAMES = Array.from({ length: 60 }, (_, index) => `o${index}`);
/** Every choice of seven objects has to be tried, and none fits. */
const ENDLESS_GROUNDING = {
  'level-1.pddl': `(define (domain d) (:predicates (done)) (:functions (f ?x))
    (:action try :parameters (?a ?b ?c ?d ?e ?g ?h) :effect (done)
      :precondition (> (+ (f ?a) (f ?b) (f ?c) (f ?d) (f ?e) (f ?g) (f ?h)) 100)))`,
  'problem.pddl': `(define (problem p) (:domain d) (:objects ${NAMES.join(' ')})
    (:init ${NAMES.map((name) => `(= (f ${name}) 1)`).join(' ')}) (:goal (done)))`,
};

const toasts = () => studio().page.locator('.ui-toasts');
const job = () => studio().page.getByTestId('job');

function endWorker(area: string) {
  return studio().app.evaluate(
    (_, area) => void globalThis.startedWorkers.findLast((each) => each.threadName === area).terminate(),
    area,
  );
}

/** A worker keeps its state a moment after a change. */
const lastKept = () => studio().app.evaluate(() => globalThis.lastKept);

/** Opens a copy of a folder of resources, with other settings. */
async function openCopy(folder: string, name: string, changes: object = {}, files: object = {}) {
  const project = join(studio().folder, name);
  cpSync(join('resources', folder), project, { recursive: true });
  const settings = JSON.parse(readFileSync(join(project, 'alibi.json'), 'utf8'));
  writeFileSync(join(project, 'alibi.json'), JSON.stringify({ ...settings, name, ...changes }));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
  await studio().answerDialogsWith(project);
  await studio().command('project.openFolder');
  await expect(studio().page).toHaveTitle(new RegExp(name));
  return project;
}

async function stopOnceListed(label: string) {
  await expect(job().filter({ hasText: label })).toBeVisible();
  await studio().command('jobs.stopAll');
  await expect(job()).toHaveCount(0);
}

async function keptWith(turns: number) {
  // Each turn takes a second here.
  await expect.poll(async () => (await lastKept()).all.at(-1).run.time).toBe(turns);
}

async function step(turns: number) {
  await studio().showPanel('timeline');
  await expectTurns(studio(), turns - 1);
  await studio().command('playback.stepForward');
  await expectTurns(studio(), turns);
}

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

test('bad arguments are refused before any work is done', async () => {
  const faults = await studio().page.evaluate(() =>
    Promise.all(
      [
        { channel: 'world.load', args: { source: { files: { 'alibi.json': 7 } }, isNew: true } },
        { channel: 'search.find', args: null },
        { channel: 'world.constructor', args: undefined },
        { channel: '../main/index.load', args: undefined },
      ].map(async (request) => (await window.bridge.send({ id: request.channel, ...request })).failure.message),
    ),
  );
  expect(faults).toEqual(
    ['bad arguments', 'bad arguments', 'no such method', 'no such method'].map((text) => expect.stringContaining(text)),
  );
});

test('a run and its branches outlive their worker, and are put aside where that happens again', async () => {
  const { page } = studio();
  await openCopy('examples/rovers', 'kept');
  for (const turns of [1, 2]) await step(turns);
  await studio().command('branch.new');
  await step(3);
  await keptWith(3);
  await endWorker('world');
  await expect(toasts()).toContainText('The world worker was replaced');
  await expect(toasts()).toContainText('The run is back');
  await expectTurns(studio(), 3);
  await step(4);
  await keptWith(4);

  await endWorker('world');
  await expect(toasts()).toContainText('The last run is kept as a branch');
  await expectTurns(studio(), 0);
  await page.getByRole('button', { name: 'Go back to it' }).click();
  await expectTurns(studio(), 4);
  await (await studio().showPanel('direct')).getByRole('button', { name: 'Branches' }).click();
  await studio()
    .panel('direct')
    .getByRole('button', { name: /^Before the fault/ })
    .click();
  await expectTurns(studio(), 2);
  await studio().panel('direct').getByRole('button', { name: /^From/ }).click();
  await expectTurns(studio(), 4);
});

test('a spatial run outlives its worker and a lost WebGL context', async () => {
  await openCopy('templates/units', 'outpost');
  await studio().showPanel('timeline');
  await expect(clock(studio())).toContainText('40 units');
  await studio().command('playback.toggle');
  await expect.poll(async () => Number(await clock(studio()).getAttribute('data-time'))).toBeGreaterThan(0.5);
  await studio().command('playback.toggle');
  const preview = await studio().showPanel('preview');
  await preview.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
    canvas.dataset.lost = 'yes';
    canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
  });
  await expect(preview.locator('.preview-viewport canvas:not([data-lost])')).toBeVisible();
  await expect(preview.locator('.preview-label', { hasText: 'Hut' })).toBeVisible();
  await closePreview(studio());

  const time = await clock(studio()).getAttribute('data-time');
  await expect.poll(() => lastKept().then(({ all }) => all[0].run.time)).toBeCloseTo(Number(time));
  await endWorker('world');
  await expect(toasts()).toContainText('The run is back');
  await expect(clock(studio())).toHaveAttribute('data-time', time);
  await endWorker('world');
  await expect(toasts()).toContainText('The last run is kept as a branch');
  await expect(clock(studio())).toHaveAttribute('data-time', '0');
  await studio().page.getByRole('button', { name: 'Go back to it' }).last().click();
  await expect(clock(studio())).toHaveAttribute('data-time', time);
});

test('Stop ends a seek, a comparison, a calibration, a search for operators and a load', async () => {
  const { folder } = studio();
  const far = { format: 1, kind: 'run', world: 'units', project: '', fingerprint: '', seed: 1, mode: 'full' };
  const ticks = { tickSeconds: 0.1, tick: 1e7, endTick: 1e7, readings: [], orders: [] };
  writeFileSync(join(folder, 'far.run.json'), JSON.stringify({ ...far, ...ticks }));
  await studio().answerDialogsWith(join(folder, 'far.run.json'));
  await studio().command('run.open');
  await stopOnceListed('Seeking');
  await expect(clock(studio())).toHaveAttribute('aria-busy', 'false');

  await openCopy('examples/units-10000', 'army');
  await studio().command('compare.run');
  await stopOnceListed('Comparing');
  await studio().command('calibration.run');
  await stopOnceListed('Calibrating');
  await openCopy('examples/subway', 'subway');
  await studio().command('compare.operators');
  await stopOnceListed('perators');
  const levels = [{ domain: 'level-1.pddl' }, { domain: 'level-2.pddl' }];
  const files = { ...ENDLESS_GROUNDING, 'level-2.pddl': ENDLESS_GROUNDING['level-1.pddl'] };
  await openCopy('templates/village', 'endless', { agents: [], phrases: {}, levels }, files);
  await stopOnceListed('World');
  await expect(await studio().showPanel('timeline')).toContainText('Loading was stopped');
});

test('a newer project is refused and left as it is, and a damaged backup is reported', async () => {
  const project = join(studio().folder, 'newer');
  const backups = join(studio().profile, 'backups', createHash('sha256').update(project).digest('hex').slice(0, 24));
  mkdirSync(backups, { recursive: true });
  writeFileSync(join(backups, 'cut.json'), '{"format":1,"te');
  await openCopy('templates/units', 'newer', { format: 2, future: true });
  const written = readFileSync(join(project, 'alibi.json'), 'utf8');
  await expect(toasts()).toContainText(/A backup of unsaved text is damaged.*cut\.json/);
  await expect(await studio().showPanel('problems')).toContainText('this project has format 2');
  await studio().command('calibration.run');
  await expect(studio().panel('calibration')).toContainText('this project has format 2');
  expect(readFileSync(join(project, 'alibi.json'), 'utf8')).toBe(written);
});

test("a stranger's markup stays text, and nothing is fetched", async () => {
  const { page } = studio();
  const markup = '<img src=planted.png> ![](planted.png)';
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await openCopy('templates/units', 'stranger', {
    $schema: 'planted.json',
    description: markup,
    obstacles: [
      {
        name: markup,
        corners: [
          [42, 28],
          [58, 28],
          [58, 40],
        ],
      },
    ],
    groups: [{ name: markup, units: 2 }],
  });
  await expect((await studio().showPanel('map')).getByText(markup).first()).toBeVisible();
  await openCopy('templates/village', 'phrases', { phrases: { walk: markup, take: markup, put: markup } });
  await step(1);
  await turnsAt(studio(), 1).first().dispatchEvent('click');
  await expect(await studio().showPanel('inspector')).toContainText('img src=planted.png');
  await expect(page.locator('img[src*="planted"]')).toHaveCount(0);
  expect(requests.filter((url) => url.includes('planted') || !/^(app|data|blob):/.test(url))).toEqual([]);
});

test('a run outlives a crash of the window', async () => {
  await step(2);
  await keptWith(2);
  // Playwright cannot follow a page through a crash, so the main process looks.
  const { app } = studio();
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise((resolve) => webContents.once('did-finish-load', resolve));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return reloaded.then(() => {});
  });
  const turns = `document.querySelector('[data-testid="clock"]')?.dataset.turns`;
  await expect
    .poll(() =>
      app.evaluate(
        ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
        turns,
      ),
    )
    .toBe('2');
});
