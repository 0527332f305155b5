import { viewCommands } from '../../panels/preview/view-commands';
import { mapState, toggleLayer, toggleLevelColours } from '../../run/map/store';
import { hasWorld } from '../../run/store';
import { pick } from '../../shell/commands/picker';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, SPATIAL } from '../../shell/project/kinds';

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

const view: Omit<Command, 'menu'>[] = [
  ...viewCommands([
    ['site', 'Frame the World'],
    ['overview', 'Go with the Observer'],
    ['body', 'Go with the Selected Body'],
    ['eyes', "Look Through the Observer's Eyes"],
  ]),
  { id: 'preview.layer', title: 'Preview: Show or Hide a Layer…', run: pickLayer },
  {
    id: 'preview.byLevel',
    title: 'Preview: Colour by Level',
    checked: () => mapState().coloursByLevel.preview,
    run: () => toggleLevelColours('preview'),
  },
];

export default onlyFor<Command>(
  SPATIAL,
  view.map((command): Command => ({ menu: 'View', enabled: hasWorld, ...command })),
);
