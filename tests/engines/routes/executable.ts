import { compile } from '../support/compile';
import { outputOf, type Route } from '../support/route';
import { EXECUTABLE } from '../support/tools';

export const ROUTES: Route[] = Object.entries({ pipes: [], TCP: ['--listen'] }).map(([transport, options]) => ({
  name: `the executable over ${transport}`,
  needs: ['cc'],
  // C# plays all of the scenario over pipes, and Godot over TCP.
  playsOnlyStart: true,
  async play(steps, folder) {
    const runner = await compile(['runner.c', 'process.c'], folder);
    return outputOf(runner, [steps, EXECUTABLE, 'serve', ...options]);
  },
}));
