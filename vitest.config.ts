import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Loading and compiling the engine takes seconds, so these files share it. They must leave no global state behind. */
const SHARING = ['tests/unit/{engine,library}/**/*.test.ts'];
/** These replace modules or globals. */
const MOCKING = ['**/abstraction/derive.test.ts', '**/library/{tasks,saved-runs}.test.ts', '**/planning/scale.test.ts'];

// By default one core is left idle, which on a machine with two doubles the time.
const common = { testTimeout: 120_000, maxWorkers: availableParallelism() };

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: 'shared', include: SHARING, exclude: MOCKING, isolate: false } },
      { test: { ...common, name: 'mocking', include: MOCKING.map((pattern) => `tests/unit/${pattern}`) } },
      { test: { ...common, name: 'isolated', include: ['tests/unit/**/*.test.ts'], exclude: SHARING } },
    ],
  },
});
