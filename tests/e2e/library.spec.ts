import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import { electronSwitches } from '../../scripts/electron-runtime';

const PAGE = '/resources/embedding/browser.html';
const TYPES = { js: 'text/javascript', html: 'text/html' };

test('the browser example runs the built library in a plain page', async () => {
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(join('.', new URL(url, 'file:').pathname)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[url.split('.').at(-1)] ?? 'text/plain' }).end(body);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const browser = await _electron.launch({
    executablePath: process.env.ELECTRON_EXEC_PATH,
    args: ['tests/e2e/support/plain-browser.cjs', ...electronSwitches(), `--user-data-dir=${test.info().outputPath()}`],
  });
  try {
    const page = await browser.firstWindow();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}${PAGE}`);
    await expect(page.getByRole('status')).toContainText(/[1-9]\d* s, level 1/);
    await page.getByLabel('Observability').fill('1');
    await expect(page.getByRole('status')).toContainText('level 3');
    await expect(page.getByRole('list')).toContainText(/(ann|ben) walks to/);
    expect([errors, await page.evaluate('typeof process')]).toEqual([[], 'undefined']);
  } finally {
    await browser.close();
    server.close();
  }
});
