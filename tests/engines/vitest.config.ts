import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/engines/*.test.ts'],
    globalSetup: 'tests/engines/support/setup.ts',
    // A worker then loads the engine's source only once.
    isolate: false,
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: availableParallelism(),
  },
});
