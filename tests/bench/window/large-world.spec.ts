/** What a designer waits for in the window, with the colony at 2,400 people. It prints its figures. */
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, Studio, test } from '../../e2e/support/studio';
import { clock } from '../../e2e/support/world';

const PEOPLE = 2400;
const STEPS = 6;
/** The app is at rest once it uses less than `QUIET_SHARE` of a processor for this long. */
const QUIET_MS = 1000;
const QUIET_SHARE = 0.06;

/** The seconds of the main process, with its workers, and of the window. Painting without a GPU is left out. */
function processorSeconds({ app }: Studio): Promise<number> {
  return app.evaluate(({ app }) =>
    app
      .getAppMetrics()
      .filter(({ type }) => type === 'Browser' || type === 'Tab')
      .reduce((sum, { cpu }) => sum + (cpu.cumulativeCPUUsage ?? 0), 0),
  );
}

async function comeToRest(studio: Studio): Promise<number> {
  for (let before = await processorSeconds(studio); ; ) {
    await studio.page.waitForTimeout(QUIET_MS);
    const now = await processorSeconds(studio);
    if (now - before < (QUIET_SHARE * QUIET_MS) / 1000) return before;
    before = now;
  }
}

/** `work` ends when its outcome is on show. Unless it `goesOn`, what the app does after that is counted too. */
async function measure(studio: Studio, work: () => Promise<unknown>, goesOn = false) {
  const [start, began] = [await processorSeconds(studio), performance.now()];
  await work();
  const waited = (performance.now() - began) / 1000;
  const untilShown = (await processorSeconds(studio)) - start;
  return { waited, untilShown, untilRest: goesOn ? Number.NaN : (await comeToRest(studio)) - start };
}

function print(name: string, { waited, untilShown, untilRest }: Awaited<ReturnType<typeof measure>>): void {
  const rest = Number.isNaN(untilRest) ? '' : `, and ${untilRest.toFixed(2)} s until all is at rest`;
  console.log(`${name}: waited ${waited.toFixed(2)} s. The processor took ${untilShown.toFixed(2)} s${rest}.`);
}

function writeColony(folder: string): void {
  cpSync('resources/examples/colony', folder, { recursive: true });
  const generator = 'tests/fixtures/game-worlds/colony/make-problem.mjs';
  writeFileSync(
    join(folder, 'problem.pddl'),
    execFileSync(process.execPath, [generator, String(PEOPLE)], { maxBuffer: 2 ** 30 }),
  );
}

test('the colony of 2,400 in the window', async () => {
  const studio = await new Studio().start();
  const { page } = studio;
  const shows = (selector: string) => page.locator(selector).first().waitFor({ timeout: 0 });
  const turns = (count: number) =>
    page.waitForFunction((n) => document.querySelector(`[data-turns="${n}"]`), count, { timeout: 0 });
  try {
    const colony = join(studio.folder, 'colony');
    writeColony(colony);
    await studio.answerDialogsWith(colony);
    await clock(studio).waitFor();
    await comeToRest(studio);
    print(
      'Opening',
      await measure(studio, async () => {
        await studio.command('project.openFolder');
        await shows(`.timeline-lanes[data-rows="${PEOPLE + 1}"], .timeline-lanes[data-rows="${PEOPLE}"]`);
      }),
    );

    const steps = [];
    for (let turn = 1; turn <= STEPS; turn++)
      steps.push(await measure(studio, () => studio.command('playback.stepForward').then(() => turns(turn))));
    steps.sort((first, second) => first.untilRest - second.untilRest);
    print('A step, the median', steps[STEPS / 2]);
    print('A step, the dearest', steps[STEPS - 1]);

    let taken = STEPS;
    for (const name of ['Watch', 'Analyse', 'Write']) {
      const entering = () => page.getByRole('radio', { name }).click({ timeout: 0 });
      print(`Entering ${name}`, await measure(studio, entering));
      const stepping = () => studio.command('playback.stepForward').then(() => turns(++taken));
      print(`A step in ${name}`, await measure(studio, stepping));
      if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/large-${name}.png`, timeout: 0 });
    }

    const card = await studio.showPanel('card');
    await card.getByRole('button', { name: 'Find by name' }).click();
    await page.getByRole('combobox', { name: /^Find an agent/ }).fill('piers-22');
    await page.keyboard.press('Enter');
    const fact = card.getByRole('checkbox', { name: 'has-news' });
    await fact.waitFor({ timeout: 0 });
    await comeToRest(studio);
    print(
      'An edit from the card, until the run has it',
      await measure(studio, () => fact.click().then(() => turns(0))),
    );

    await studio.command('playback.stepForward').then(() => turns(1));
    await studio.showPanel('actions');
    await page.getByLabel('Weight of chat', { exact: true }).fill('0.03');
    await comeToRest(studio);
    print(
      'An edit of a weight, until the run has it',
      await measure(studio, () => page.keyboard.press('Enter').then(() => turns(0))),
    );

    print(
      'Schedule, first results',
      await measure(
        studio,
        () => studio.showPanel('schedule').then(() => shows('.schedule[data-stale="false"]')),
        true,
      ),
    );
    await studio.showPanel('actions');
    await comeToRest(studio);
    print(
      'Profile, first results',
      await measure(studio, () => studio.command('profile.run').then(() => shows('.profile .ui-figures')), true),
    );
    expect(studio.errors).toEqual([]);
  } finally {
    await studio.kill();
    await studio.dispose();
  }
});
