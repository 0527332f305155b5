import { BUILT_LIBRARY, compile } from '../support/compile';
import { outputOf, type Route } from '../support/route';
import { C_TOOLS } from '../support/tools';

export const ROUTES: Route[] = [
  {
    name: 'the C library',
    needs: C_TOOLS,
    play: async (steps, folder) => outputOf(await compile(['runner.c', 'library.c'], folder, BUILT_LIBRARY), [steps]),
  },
];
