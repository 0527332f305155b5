/** What the Direct panel reads in order to stand in for a game. */

import { actionView } from '../../engine/regions/planning/site/action-views';
import { controlStatus } from '../../engine/studio/sites/control-status';
import { call } from '../call';
import type { Studio } from './studio';

export const CONTROL_VIEWS = {
  control: call({
    summary:
      'The goals that were given at the chosen site, the actions that are carried out, and those that are pending.',
    params: {},
    run: ({ simulation }: Studio) => controlStatus(simulation),
  }),
  gameWords: call({
    summary: 'The actions that a game could carry out, and the predicates and functions that it may supply.',
    params: {},
    run({ simulation: { project } }: Studio) {
      const { actions, predicates, functions } = project.levels[project.levels.length - 1].domain;
      const supplied = [...predicates, ...functions]
        .filter(({ name }) => project.settings.supplied.includes(name))
        .map((signature) => {
          const isNumber = functions.includes(signature);
          const types = signature.parameters.map((parameter) => parameter.types[0]);
          return { name: signature.name, words: isNumber ? [...types, 'value'] : types, isNumber };
        });
      return { actions: actions.map(({ name }) => name).sort(), supplied };
    },
  }),
  doneAtOnce: call({
    summary: 'The actions that were done at once since the last turn, and the rules that they set off.',
    params: {},
    run: ({ simulation }: Studio) =>
      [...simulation.history.between(simulation.history.time, simulation.history.time)]
        .filter(({ change }) => change?.kind === 'action' || change?.kind === 'reaction')
        .map(({ id, level, actions, change }) => ({
          id,
          action: actions.length > 0 ? actionView(simulation, level, actions[0]) : undefined,
          rule: change?.name,
        })),
  }),
};
