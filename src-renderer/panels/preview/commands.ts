import type { Command } from '../../shell/commands/registry';
import { raisePanel, showPanel } from '../../shell/frame/layout';
import { onlyFor, PLANNING } from '../../shell/workspace/kinds';
import {
  addOccluder,
  clearPositions,
  hasSelectedOccluder,
  removeSelectedOccluder,
  startObserverHere,
} from './scene-edits';
import type { View } from './stage/picture';
import { currentScene, showView, usePreview } from './store';

const enabled = (): boolean => currentScene() !== undefined;
const flight = (): Promise<typeof import('./observer/flight')> => import('./observer/flight');
const observer = { menu: 'World', group: 'observer', enabled } as const;
const scene = { menu: 'World', group: 'scene', enabled } as const;

async function flyToSite(): Promise<void> {
  raisePanel('preview');
  (await flight()).flyToSite();
}

const VIEW_TITLES: [View, string][] = [
  ['site', 'Preview: Frame the Site'],
  ['overview', 'Preview: Frame the Site and the Observer'],
  ['eyes', "Preview: Look Through the Observer's Eyes"],
];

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
  { ...scene, id: 'preview.addOccluder', title: 'Add an Occluder', run: addOccluder },
  {
    ...scene,
    id: 'preview.removeOccluder',
    title: 'Remove the Selected Occluder',
    enabled: hasSelectedOccluder,
    run: removeSelectedOccluder,
  },
  { ...scene, id: 'preview.clearPositions', title: 'Lay the Scene Out Afresh', run: clearPositions },
  ...VIEW_TITLES.map(
    ([view, title]): Command => ({
      id: `preview.view.${view}`,
      title,
      menu: 'View',
      enabled,
      checked: () => usePreview.getState().camera.view === view,
      run() {
        showPanel('preview');
        showView(view);
      },
    }),
  ),
]);
