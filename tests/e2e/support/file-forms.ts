import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';

/** A file in each encoding and with each kind of line end, and what the status bar says of it. */
export const FILE_FORMS: [file: string, shown: string, encode: (text: string) => Buffer][] = [
  ['bom.txt', 'UTF-8 with BOM · CRLF', (text) => Buffer.from(`\ufeff${text}`)],
  ['wide.txt', 'UTF-16BE with BOM · CRLF', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['plain.txt', 'UTF-8 · CRLF', (text) => Buffer.from(text)],
  ['little.txt', 'UTF-16LE with BOM · CRLF', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['mac.txt', 'UTF-8 · CR', (text) => Buffer.from(text.replaceAll('\r\n', '\r'))],
  ['old é.txt', 'Windows-1252 · CRLF', (text) => Buffer.from(text, 'latin1')],
  ['mixed.txt', 'UTF-8 · mixed line ends', (text) => Buffer.from(`${text}unix\ndos\r\n`)],
];

export function writeFileForms(project: string) {
  for (const [file, , encode] of FILE_FORMS) writeFileSync(join(project, file), encode('café\r\n'));
}

/** Types into the focused editor, which must show this file, saves it, and checks every byte. */
export async function expectSaveKeeps(page: Page, project: string, [file, shown, encode]: (typeof FILE_FORMS)[number]) {
  const unsavedTab = page.getByRole('tab', { name: `${file}, unsaved` });
  await expect(page.locator('.editor-group[data-active="true"] .view-lines').last()).toContainText('café');
  await expect(page.locator('.status-bar')).toContainText(shown);
  await page.keyboard.insertText('à');
  await page.keyboard.press('Enter');
  await expect(unsavedTab).toBeVisible();
  await page.keyboard.press('ControlOrMeta+S');
  await expect(unsavedTab).toBeHidden();
  expect(readFileSync(join(project, file))).toEqual(encode('à\r\ncafé\r\n'));
}
