import type { BuildRole } from '../../../../src-main/engine/tools/language/start/start-state';
import { viewCommands } from '../../../panels/preview/view-commands';
import { hasSites } from '../../../panels/sites/store';
import type { Command } from '../../../shell/commands/registry';
import { showPanelIfOpen } from '../../../shell/frame/layout';
import { onlyFor, PLANNING } from '../../../shell/project/kinds';
import {
  addOccluder,
  clearPositions,
  hasSelectedOccluder,
  removeSelectedOccluder,
  startObserverHere,
} from './model/scene-edits';
import { currentScene, usePreview } from './model/store';

const enabled = (): boolean => currentScene() !== undefined;
const flight = (): Promise<typeof import('./controls/flight')> => import('./controls/flight');
const observer = { menu: 'World', group: 'observer', enabled } as const;
const scene = { menu: 'World', group: 'scene', enabled } as const;

async function flyToSite(): Promise<void> {
  showPanelIfOpen('preview');
  (await flight()).flyToSite();
}

async function add(role: BuildRole): Promise<void> {
  await (await import('./building/add-dialog')).askToAdd({ role });
}

export default onlyFor<Command>(PLANNING, [
  { ...observer, id: 'preview.flyToSite', title: 'Fly to the Site', run: flyToSite },
  { ...observer, id: 'preview.flyAway', title: 'Fly Away', run: async () => (await flight()).flyAway() },
  {
    ...observer,
    id: 'preview.resetObserver',
    title: 'Put the Observer at Its Start',
    run: async () => (await flight()).placeObserver(undefined),
  },
  { ...observer, id: 'preview.startObserverHere', title: "Make This the Observer's Start", run: startObserverHere },
  {
    menu: 'World',
    group: 'observer-sites',
    enabled: hasSites,
    id: 'sites.tour',
    title: 'Tour the Sites',
    checked: () => usePreview.getState().flight === 'tour',
    run: async () => (await import('./controls/site-flights')).toggleTour(),
  },
  { ...scene, id: 'preview.addPlace', title: 'Add a Place…', run: () => add('place') },
  { ...scene, id: 'preview.addAgent', title: 'Add an Agent…', run: () => add('agent') },
  { ...scene, id: 'preview.addThing', title: 'Add a Thing…', run: () => add('thing') },
  { ...scene, id: 'preview.addOccluder', title: 'Add an Occluder', run: () => addOccluder() },
  {
    ...scene,
    id: 'preview.removeOccluder',
    title: 'Remove the Selected Occluder',
    enabled: hasSelectedOccluder,
    run: removeSelectedOccluder,
  },
  { ...scene, id: 'preview.clearPositions', title: 'Lay the Scene Out Afresh', run: clearPositions },
  ...viewCommands([
    ['site', 'Frame the Site'],
    ['overview', 'Frame the Site and the Observer'],
    ['eyes', "Look Through the Observer's Eyes"],
  ]),
]);
