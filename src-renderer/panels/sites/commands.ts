import { useWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { hasSites, requestVisit, useSites } from './store';

function visitNeighbour(step: 1 | -1): void {
  const { status, site } = useWorld.getState();
  const sites = status?.allSites?.sites ?? [];
  requestVisit(sites[(site + step + sites.length) % sites.length].name);
}

const commands: Omit<Command, 'menu'>[] = [
  { id: 'sites.next', title: 'Fly to the Next Site', run: () => visitNeighbour(1) },
  { id: 'sites.previous', title: 'Fly to the Previous Site', run: () => visitNeighbour(-1) },
  {
    id: 'sites.follow',
    title: 'Show the Site That the Observer Is Near',
    checked: () => useSites.getState().followsObserver,
    run: () => useSites.setState(({ followsObserver }) => ({ followsObserver: !followsObserver })),
  },
];

export default onlyFor<Command>(
  PLANNING,
  commands.map((command): Command => ({ menu: 'World', group: 'observer-sites', enabled: hasSites, ...command })),
);
