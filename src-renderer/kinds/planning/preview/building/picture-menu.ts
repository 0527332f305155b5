import { BrickWall, MapPinPlus, Package, Trash2, UserPlus } from 'lucide-react';
import type { GroundPoint } from '../../../../../src-main/engine/scene/scene';
import { useWorld } from '../../../../run/store';
import { type MenuPoint, showContextMenu } from '../../../../shell/ui/context-menu';
import { select } from '../controls/drag';
import { addOccluder, hasSelectedOccluder, removeSelectedOccluder } from '../model/scene-edits';
import { currentScene } from '../model/store';
import { askToAdd } from './add-dialog';
import { placeUnder, type Surface } from './gestures';
import { showObjectMenu } from './object-menu';

/** Selects what is under the pointer, and opens its menu. */
export function showMenuUnder(event: MouseEvent, surface: Surface): void {
  const handle = surface.handleUnder(event);
  select(handle);
  const place = currentScene()?.objects[placeUnder(event, surface, true) ?? -1]?.name;
  showMenuOfSelection(event, surface.locate(event), place);
}

/** With nothing selected, the menu adds something at `at`, or at `place`. */
export function showMenuOfSelection(point: MenuPoint, at?: GroundPoint, place?: string): void {
  const { selectedObject } = useWorld.getState();
  if (hasSelectedOccluder())
    showContextMenu(point, 'Occluder', [[{ label: 'Delete', icon: Trash2, run: removeSelectedOccluder }]]);
  else if (selectedObject !== undefined) showObjectMenu(point, selectedObject);
  else {
    showContextMenu(point, 'Ground', [
      [
        { label: 'Add a place…', icon: MapPinPlus, run: () => askToAdd({ role: 'place', at }) },
        { label: 'Add an agent…', icon: UserPlus, run: () => askToAdd({ role: 'agent', at, place }) },
        { label: 'Add a thing…', icon: Package, run: () => askToAdd({ role: 'thing', at, place }) },
        { label: 'Add an occluder', icon: BrickWall, run: () => addOccluder(at) },
      ],
    ]);
  }
}
