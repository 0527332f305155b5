import AxeBuilder from '@axe-core/playwright';
import { TOWN_PLACES, wellTown } from '../unit/support/well-town';
import { expect, sharedStudio, test } from './support/studio';
import { expectLevel, expectTurns, write } from './support/world';

/** The observer stands before the middle of the town. The wall hides the half in which ada starts, but not eli. */
const scene = {
  positions: TOWN_PLACES,
  spacing: 3,
  observer: { at: [7.5, 6, -40], lookAt: [7.5, 0, 7.5] },
  occluders: [{ shape: 'box', at: [-3, -5], size: [20, 12, 1] }],
};
const { files } = wellTown(4, { scene, weights: { walk: 0, flood: 0 } });

const studio = sharedStudio({
  prepare(project) {
    for (const [file, text] of Object.entries(files)) write({ project }, file, text);
  },
});
const lane = (name: string) => studio().panel('timeline').getByRole('button', { name, exact: true });

test('each agent has the level that its own distance and occlusion call for', async () => {
  await expect(lane('eli')).toHaveAttribute('data-agent-level', '2');
  await expect(lane('ada')).toHaveAttribute('data-agent-level', '1');
  await expectLevel(studio(), 1);
  await expect(studio().page.getByTestId('in-focus')).toHaveText('4 agents at L2');
  await expect(studio().page.getByTestId('observability')).not.toContainText('0.00');
});

test('the card follows a hidden agent step by step, and says why another is idle', async () => {
  const card = studio().panel('card');
  await lane('ada').click();
  await expect(card.getByTestId('agent-status')).toContainText('L1 at t0-1');
  await expect(card).toContainText('(laden ada)');
  await expect(card).toContainText('t0-2 → t0-3 → t0-4 → t0-5');
  await studio().command('playback.stepForward');
  await expectTurns(studio(), 1);
  await expect(card.getByTestId('agent-status')).toContainText('L1 at t0-2');
  await studio()
    .panel('timeline')
    .locator('.timeline-lanes')
    .evaluate((list) => list.scrollBy(0, 60));
  await lane('fay').click();
  await expect(card).toContainText('The goal (crowned fay) is out of reach');
  const axe = new AxeBuilder({ page: studio().page }).setLegacyMode().include('.card');
  expect((await axe.analyze()).violations).toEqual([]);
});

test('from afar nobody is in focus, and the errand level takes its own turns again', async () => {
  await studio().page.getByRole('slider', { name: "Observer's distance" }).fill('150');
  await expect(studio().page.getByTestId('in-focus')).toHaveCount(0);
  await studio().command('playback.stepForward');
  await expect(studio().page.getByTestId('clock')).toContainText('2:00');
});
