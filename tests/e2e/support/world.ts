import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Studio } from './studio';

export const clock = (studio: Studio) => studio.page.getByTestId('clock');

export async function expectTurns(studio: Studio, count: number) {
  await expect(clock(studio)).toHaveAttribute('data-turns', String(count));
}

export async function expectLevel(studio: Studio, level: number) {
  await expect(studio.page.getByTestId('level')).toHaveAttribute('data-level', String(level));
}

/** The timeline's buttons for the turns of a level. */
export function turnsAt(studio: Studio, level: number, status?: string) {
  return studio.panel('timeline').locator(`[data-level="${level}"]${status ? `[data-status="${status}"]` : ''}`);
}

export function write(studio: Pick<Studio, 'project'>, file: string, text: string) {
  writeFileSync(join(studio.project, file), text);
}

/** Changes keys of alibi.json on disk; an undefined one is removed. */
export function writeSettings(studio: Studio, changes: object) {
  write(studio, 'alibi.json', JSON.stringify({ ...JSON.parse(studio.read('alibi.json')), ...changes }));
}

/** Drawing it without a GPU is slow, and the observer senses without it. */
export async function closePreview(studio: Studio) {
  const group = studio.page.locator('.dv-groupview', { has: studio.panel('preview') });
  await group.hover({ position: { x: 20, y: 10 } });
  await group.getByRole('button', { name: /^Close/ }).click();
  await expect(studio.panel('preview')).toHaveCount(0);
}
