import { hasWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { clearAnswers, showPage, usePast } from './store';

const past = { menu: 'Analyse', enabled: hasWorld } as const;

export default onlyFor<Command>(PLANNING, [
  { ...past, id: 'past.ask', title: 'Ask the Past…', run: () => showPage('ask') },
  { ...past, id: 'past.follow', title: "Follow an Agent's Day…", run: () => showPage('follow') },
  { ...past, id: 'past.witnesses', title: 'Question Witnesses…', run: () => showPage('witnesses') },
  { ...past, id: 'past.goals', title: 'Show Failed Goals', run: () => showPage('goals') },
  {
    ...past,
    id: 'past.clear',
    title: "Clear the Timeline's Filter",
    enabled: () => usePast.getState().answered !== undefined,
    run: clearAnswers,
  },
]);
