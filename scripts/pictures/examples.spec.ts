/** Takes the welcome page's picture of each example. `npm run pictures -- -g kingdom` renews only one. */
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listStarters } from '../../src-main/files/starters';
import { expect, sharedStudio, test } from '../../tests/e2e/support/studio';
import { clock, expectTurns } from '../../tests/e2e/support/world';

const FOLDER = 'src-renderer/panels/welcome/pictures';
const PICTURE = { width: 440, height: 220, quality: 78 };
/** The observer's view is drawn into the picture itself, unless its inset has no size. */
const HIDE_OVERLAYS = `
  .preview-label, .preview-hint, .preview-scene > :not(.preview-keys), .ui-toasts { opacity: 0 !important }
  [data-inset] { display: none !important }`;
/** The time for the camera to come to rest. */
const SETTLING_MS = 1500;
/** A planning world is pictured after so many turns, which must leave it in daylight. */
const USUAL_TURNS = 3;
const TURNS: Record<string, number> = { 'examples/colony': 6, 'examples/smugglers': 0 };

const studio = sharedStudio({ example: 'handover', size: [1400, 860] });

/** Runs the world for a while, so that something is going on. */
async function enliven(id: string, isPlanning: boolean): Promise<void> {
  const { page } = studio();
  if (isPlanning) {
    for (let turns = 1; turns <= (TURNS[id] ?? USUAL_TURNS); turns++) {
      await studio().command('playback.stepForward');
      await expectTurns(studio(), turns);
    }
  } else {
    await page.locator('.timeline-scrub').click({ position: { x: 500, y: 8 } });
    await expect(clock(studio())).not.toHaveAttribute('data-time', '0');
  }
  await expect(clock(studio())).not.toHaveAttribute('aria-busy', 'true', { timeout: 90_000 });
  await page.waitForTimeout(SETTLING_MS);
}

for (const { id, kind, name } of listStarters('resources', 'examples')) {
  test(id, async () => {
    const { page, app, folder } = studio();
    const copy = join(folder, basename(id));
    cpSync(join('resources', id), copy, { recursive: true });
    await studio().answerDialogsWith(copy);
    await studio().command('project.openFolder');
    await expect.poll(() => page.title()).toContain(name);
    await page.addStyleTag({ content: HIDE_OVERLAYS });
    await studio().command('theme.light');
    await studio().command('workspace.watch');
    const viewport = (await studio().showPanel('preview')).locator('.preview-viewport');
    await viewport.locator('canvas').first().waitFor();
    await enliven(id, kind === 'planning');

    const box = await viewport.boundingBox();
    if (!box) throw new Error('The preview is not on show.');
    const width = Math.min(box.width, (box.height * PICTURE.width) / PICTURE.height);
    const height = (width * PICTURE.height) / PICTURE.width;
    const clip = { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
    const shot = await page.screenshot({ clip });
    const small = await app.evaluate(
      ({ nativeImage }, { png, width, height, quality }) =>
        nativeImage
          .createFromDataURL(png)
          .resize({ width, height, quality: 'best' })
          .toJPEG(quality)
          .toString('base64'),
      { png: `data:image/png;base64,${shot.toString('base64')}`, ...PICTURE },
    );
    writeFileSync(join(FOLDER, `${basename(id)}.jpg`), small, 'base64');
  });
}
