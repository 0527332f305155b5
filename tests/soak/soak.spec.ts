import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from '../e2e/support/studio';
import { expectLevel } from '../e2e/support/world';
import { countGpuObjects, readGauges } from './gauges';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 20);
const PLAY_MS = 1500;
/** How much the last third of the rounds may exceed the second third. The first third warms up. */
const MOST_GROWTH = 1.1;
const PROJECTS = [
  { example: 'snack-bar', file: 'alibi.json' },
  { example: 'smugglers', file: 'level-1.pddl', finest: 2 },
  { example: 'traffic', file: 'alibi.json' },
  { example: 'kingdom', file: 'town.pddl', finest: 2 },
  { example: 'units', file: 'alibi.json' },
  { example: 'rovers', file: 'level-1.pddl', finest: 3 },
];

const studio = sharedStudio({ example: 'handover' });

async function play() {
  const timeline = studio().panel('timeline');
  await studio().command('playback.toggle');
  await expect(timeline.getByRole('button', { name: /^Pause/ })).toBeVisible();
  await studio().page.waitForTimeout(PLAY_MS);
  await studio().command('playback.toggle');
  await expect(timeline.getByRole('button', { name: /^Pause/ })).toHaveCount(0);
}

async function workOn({ example, file, finest }: (typeof PROJECTS)[number]) {
  const { page, folder } = studio();
  const title = await page.title();
  await studio().answerDialogsWith(join(folder, example));
  await studio().command('project.openFolder');
  await expect(page).not.toHaveTitle(title);
  await studio().openFile(file);
  await page.keyboard.press('Control+End');
  await page.keyboard.type(' ');
  await studio().command('editor.saveAll');
  await page.waitForTimeout(PLAY_MS);
  await play();
  await studio().command(finest ? `level.pin${finest}` : 'level.full');
  if (finest) await expectLevel(studio(), finest);
  await play();
  await studio().command('level.follow');
}

function median(values: number[]) {
  return values.toSorted((first, second) => first - second)[values.length >> 1];
}

test(`memory stays flat through ${MINUTES} minutes of playing, editing and switching`, async () => {
  for (const { example } of PROJECTS)
    cpSync(join('resources/examples', example), join(studio().folder, example), { recursive: true });
  await countGpuObjects(studio());
  const rounds: Record<string, number>[] = [];
  for (const end = Date.now() + MINUTES * 60_000; Date.now() < end || rounds.length < 3; ) {
    for (const project of PROJECTS) await workOn(project);
    rounds.push(await readGauges(studio()));
    console.log(`round ${rounds.length}: ${JSON.stringify(rounds.at(-1))}`);
  }
  const third = Math.floor(rounds.length / 3);
  for (const gauge of Object.keys(rounds[0])) {
    const values = rounds.map((round) => round[gauge]);
    const [middle, last] = [values.slice(-2 * third, -third), values.slice(-third)].map(median);
    console.log(`${gauge}: ${middle}, then ${last}`);
    expect.soft(middle, `${gauge} is measured`).toBeGreaterThan(0);
    expect.soft(last, gauge).toBeLessThanOrEqual(MOST_GROWTH * middle);
  }
});
