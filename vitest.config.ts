import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // By default one core is left idle, which on a machine with two doubles the time.
  test: { include: ['tests/unit/**/*.test.ts'], testTimeout: 120_000, maxWorkers: availableParallelism() },
});
