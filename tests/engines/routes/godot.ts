import { join } from 'node:path';
import { outputOf, type Route } from '../support/route';
import { EXECUTABLE, pathOf, ROOT } from '../support/tools';

/** Runs a script of tests/engines/runners in the add-on's project, without a display. `user://` lies in out/godot. */
export function runGodot(script: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
  const args = ['--path', 'integrations/godot', '--fixed-fps', '30', '-s', join(ROOT, 'tests/engines/runners', script)];
  return outputOf(pathOf('godot3-server'), args, {
    ALIBI_SERVER: EXECUTABLE,
    ALIBI_ROOT: ROOT,
    XDG_DATA_HOME: join(ROOT, 'out/godot'),
    ...env,
  });
}

export const ROUTES: Route[] = [
  {
    name: 'Godot with the executable',
    needs: ['godot3-server'],
    // Godot's reader of JSON does not round its last digit correctly.
    tolerance: 1e-12,
    play: (steps) => runGodot('godot-steps.gd', { ALIBI_STEPS: steps }),
  },
];
