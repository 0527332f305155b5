import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { hasProject } from '../../shell/project/store';
import { profileWorld } from './store';

export default onlyFor<Command>(PLANNING, [
  {
    id: 'profile.run',
    title: 'Profile a Run',
    menu: 'World',
    group: 'y-levels',
    enabled: hasProject,
    run: profileWorld,
  },
]);
