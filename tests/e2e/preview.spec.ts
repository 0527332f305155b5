import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Studio, sharedStudio, test } from './support/studio';

const settings = (studio: Studio) => JSON.parse(studio.read('alibi.json'));
const figure = async (studio: Studio, name: string) =>
  Number(await studio.page.locator(`[data-figure="${name}"]`).textContent());
const level = (studio: Studio) => studio.page.locator('.preview-readout .level strong');
const pictures = (studio: Studio) => studio.page.locator('.preview-readout figure');
const label = (studio: Studio, name: string) => studio.page.locator(`.preview-label[data-key="object ${name}"]`);

async function expectVisibility(studio: Studio, wanted: number) {
  await expect.poll(async () => Math.abs((await figure(studio, 'Visibility')) - wanted)).toBeLessThanOrEqual(0.02);
}

/** The counts that the app shows, and those of a plain loop over the pixels that it shows. */
function counts(studio: Studio) {
  return pictures(studio).evaluate((holder) => {
    const context = new OffscreenCanvas(512, 256).getContext('2d');
    context.drawImage(holder.querySelector('canvas'), 0, 0);
    const white = (left) =>
      context.getImageData(left, 0, 256, 256).data.filter((value, at) => at % 4 === 0 && value > 127).length;
    const shown = [...holder.querySelectorAll('figcaption span')].map((span) =>
      Number(span.textContent.replace(/\D/g, '')),
    );
    return { shown, counted: [white(0), white(256)] };
  });
}

async function expectExactCounts(studio: Studio) {
  await expect(async () => {
    const { shown, counted } = await counts(studio);
    expect(shown).toEqual(counted);
    expect(counted[1]).toBeGreaterThan(1000);
    expect(counted[1]).toBeLessThan(counted[0]);
  }).toPass();
}

async function dragBy(studio: Studio, handle, right: number, down: number) {
  await handle.hover();
  const { x, y, width, height } = await handle.boundingBox();
  await studio.page.mouse.down();
  await studio.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 3 });
  await studio.page.mouse.up();
}

function loseContext(canvas) {
  return canvas.evaluate((element) => {
    element.dataset.lost = 'yes';
    element.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
  });
}

function rewriteScene(project: string, original, scene) {
  writeFileSync(join(project, 'alibi.json'), JSON.stringify({ ...original, scene }, null, 2));
}

test.describe('with WebGL', () => {
  const studio = sharedStudio();

  test('the rovers start at level 1, with the site partly in view', async () => {
    await expect(label(studio(), 'rover1')).toBeAttached();
    await expect.poll(() => figure(studio(), 'Visibility')).toBeGreaterThan(0.3);
    await expect(level(studio())).toHaveText('Level 1');
    await expect(studio().page.locator('.preview-label .gauge')).toHaveCount(0);
  });

  test('dragging a place changes alibi.json, and undo restores it', async () => {
    const before = studio().read('alibi.json');
    await dragBy(studio(), label(studio(), 'waypoint1'), 25, 0);
    await expect.poll(() => Object.keys(settings(studio()).scene.positions ?? {})).toEqual(['waypoint1']);
    await studio().command('edit.undo');
    await expect.poll(() => studio().read('alibi.json')).toBe(before);
  });

  test('dragging an occluder changes alibi.json', async () => {
    const [x, z] = settings(studio()).scene.occluders[0].at;
    await dragBy(studio(), studio().page.locator('.preview-map .occluder').first(), 20, 0);
    await expect.poll(() => settings(studio()).scene.occluders[0].at[0]).toBeGreaterThan(x + 10);
    expect(Math.abs(settings(studio()).scene.occluders[0].at[1] - z)).toBeLessThan(5);
    await studio().command('edit.undo');
  });

  test('flying in raises the level and brings the batteries; flying away lowers it', async () => {
    await studio().panel('preview').getByRole('button', { name: 'Fly to the site' }).click();
    await expect(level(studio())).toHaveText('Level 3');
    await expect(label(studio(), 'rover1').locator('.gauge')).toBeAttached();
    await studio().page.getByRole('button', { name: 'Fly away' }).click();
    await expect(level(studio())).toHaveText('Level 1');
  });

  test('an occluder over half of the site reads 0.5', async () => {
    rewriteScene(studio().project, settings(studio()), {});
    await studio().page.getByRole('slider', { name: "Observer's distance" }).fill('100');
    await expect(studio().page.locator('.preview-map .occluder')).toHaveCount(0);
    await expectVisibility(studio(), 1);
    await studio().page.getByRole('button', { name: 'Add an occluder' }).click();
    await expectVisibility(studio(), 0.5);
  });

  test('the compute shader counts what the processor counts', async () => {
    const hasAdapter = await studio().page.evaluate(async () => Boolean(await navigator.gpu?.requestAdapter()));
    test.skip(!hasAdapter, 'this machine has no WebGPU adapter');
    await expect(pictures(studio())).toHaveAttribute('title', /WebGPU/);
    await expectExactCounts(studio());
  });

  test('after a lost context and without WebGPU, so does the reduction', async () => {
    await studio().page.evaluate(() => Object.defineProperty(navigator, 'gpu', { value: undefined }));
    await loseContext(pictures(studio()).locator('canvas'));
    await loseContext(studio().page.locator('.preview-viewport canvas'));
    await expect(studio().page.locator('.preview canvas:not([data-lost])')).toHaveCount(2);
    await expect(pictures(studio())).toHaveAttribute('title', /WebGL2/);
    await expectExactCounts(studio());
    await expectVisibility(studio(), 0.5);
    await expect(label(studio(), 'rover1')).toBeAttached();
  });

  test('hiding the site lowers the level, also while the panel is closed', async () => {
    const shownLevel = studio().page.getByRole('contentinfo');
    await studio().page.getByRole('button', { name: 'Remove the occluder' }).click();
    await expect(level(studio())).toHaveText('Level 2');
    await studio().page.getByRole('button', { name: 'Close Preview' }).click();
    rewriteScene(studio().project, settings(studio()), {
      occluders: [{ shape: 'cylinder', at: [0, 0], size: [90, 60, 90] }],
    });
    await expect(shownLevel).toContainText('Level 1');
    await studio().showPanel('preview');
    await expectVisibility(studio(), 0);
  });

  test('a site that the observer has turned away from reads 0', async () => {
    rewriteScene(studio().project, settings(studio()), {});
    await expectVisibility(studio(), 1);
    await studio()
      .page.getByRole('application', { name: /The world/ })
      .focus();
    await studio().page.keyboard.down('ArrowLeft');
    await expect(pictures(studio())).toContainText('Site 0');
    await expectVisibility(studio(), 0);
    await studio().page.keyboard.up('ArrowLeft');
  });
});

test.describe('without WebGL', () => {
  const studio = sharedStudio({
    example: 'handover',
    args: (project) => ['--disable-gpu', '--disable-software-rasterizer', project],
  });

  test('the app says so and casts rays', async () => {
    await expect(studio().panel('preview')).toContainText('WebGL is not available');
    await expect(pictures(studio())).toHaveAttribute('title', /ray casts/);
    await expectVisibility(studio(), 1);
    await studio().page.getByRole('button', { name: 'Add an occluder' }).click();
    await expectVisibility(studio(), 0.5);
    await studio().page.getByRole('button', { name: 'Remove the occluder' }).click();
  });

  test('dragging the observer across the map raises the level', async () => {
    const map = studio().page.locator('.preview-map');
    await expect(level(studio())).toHaveText('Level 1');
    await map.locator('.observer circle').dragTo(map.locator('.site'), { force: true });
    await expect(level(studio())).toHaveText('Level 2');
    await expect(map.locator('.body.place')).toHaveCount(6);
  });
});
