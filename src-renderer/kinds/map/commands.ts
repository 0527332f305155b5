import { timeAxisCommands } from '../../panels/timeline/time-axis';
import { type CameraView, showView } from '../../run/camera';
import { mapState, toggleLayer, toggleLevelColours } from '../../run/map/store';
import { hasWorld } from '../../run/store';
import { pick } from '../../shell/commands/picker';
import type { Command } from '../../shell/commands/registry';
import { showPanel } from '../../shell/frame/layout';
import { onlyFor, SPATIAL } from '../../shell/project/kinds';
import { TIME_AXIS } from './timeline/store';

async function pickLayer(): Promise<void> {
  const { map: world, layers } = mapState();
  const choices = world?.layout.layers.map(({ id, label }) => ({
    id,
    title: label,
    detail: layers.includes(id) ? 'shown' : 'hidden',
  }));
  const id = await pick('Show or hide a layer', choices ?? []);
  if (id) toggleLayer(id);
}

const VIEW_TITLES: [CameraView, string][] = [
  ['site', 'Preview: Frame the World'],
  ['overview', 'Preview: Go with the Observer'],
  ['body', 'Preview: Go with the Selected Body'],
  ['eyes', "Preview: Look Through the Observer's Eyes"],
];

const view: Omit<Command, 'menu'>[] = [
  ...VIEW_TITLES.map(([name, title]) => ({
    id: `preview.view.${name}`,
    title,
    checked: () => mapState().camera.view === name,
    run() {
      showPanel('preview');
      showView(name);
    },
  })),
  { id: 'preview.layer', title: 'Preview: Show or Hide a Layer…', run: pickLayer },
  {
    id: 'preview.byLevel',
    title: 'Preview: Colour by Level',
    checked: () => mapState().coloursByLevel.preview,
    run: () => toggleLevelColours('preview'),
  },
  ...timeAxisCommands(TIME_AXIS),
];

export default onlyFor<Command>(
  SPATIAL,
  view.map((command): Command => ({ menu: 'View', enabled: hasWorld, ...command })),
);
