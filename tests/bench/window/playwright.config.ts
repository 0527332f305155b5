import { defineConfig } from '@playwright/test';
import config from '../../../playwright.config';

export default defineConfig({
  ...config,
  testDir: '.',
  outputDir: '../../../test-results',
  timeout: 0,
  expect: { timeout: 120_000 },
});
