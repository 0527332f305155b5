import {
  Copy,
  IdCard,
  LocateFixed,
  MapPin,
  Package,
  Pencil,
  Scan,
  Spline,
  Trash2,
  Unlink,
  UserPlus,
} from 'lucide-react';
import { showView } from '../../../../run/camera';
import { useWorld } from '../../../../run/store';
import { showPanel } from '../../../../shell/frame/layout';
import { type MenuGroups, type MenuPoint, showContextMenu } from '../../../../shell/ui/context-menu';
import { isFollowing, watchObject } from '../controls/watching';
import { currentScene } from '../model/store';
import { askToAdd } from './add-dialog';
import { anchorOf } from './gestures';
import { askToJoin, askToMove, askToRename, deleteObject, neighboursOf, placeNames } from './start-edits';

/** Selects an object and opens its menu. `own` are the items that the panel which asks has for it. */
export function showObjectMenu(at: MenuPoint, name: string, own: MenuGroups = []): void {
  const objects = currentScene()?.objects ?? [];
  const index = objects.findIndex((object) => object.name === name);
  const role = objects[index]?.role;
  const isPlace = role === 'place';
  const isBody = role === 'agent' || role === 'thing';
  const anchor = objects[anchorOf(index)];
  const place = anchor?.role === 'place' ? anchor.name : undefined;
  useWorld.getState().selectObject(name);
  showContextMenu(at, name, [
    [
      { label: 'Show its card', icon: IdCard, run: () => showPanel('card') },
      role && role !== 'value' && { label: 'Frame it', icon: Scan, run: () => watchObject(name, false) },
      isBody && {
        label: 'Follow it',
        icon: LocateFixed,
        checked: isFollowing(name),
        run: () => (isFollowing(name) ? showView('site') : watchObject(name, true)),
      },
    ],
    ...own,
    [
      isBody && placeNames().length > 0 && { label: 'Start it at…', icon: MapPin, run: () => askToMove(name) },
      isPlace && { label: 'Join it to…', icon: Spline, run: () => askToJoin(name, 'join') },
      isPlace &&
        neighboursOf(name).length > 0 && { label: 'Part it from…', icon: Unlink, run: () => askToJoin(name, 'part') },
      isPlace && { label: 'Add an agent here…', icon: UserPlus, run: () => askToAdd({ role: 'agent', place }) },
      isPlace && { label: 'Add a thing here…', icon: Package, run: () => askToAdd({ role: 'thing', place }) },
    ],
    [
      (isBody || isPlace) && { label: 'Duplicate…', icon: Copy, run: () => askToAdd({ role, place, like: name }) },
      { label: 'Rename…', icon: Pencil, run: () => askToRename(name) },
      { label: 'Delete', icon: Trash2, run: () => deleteObject(name) },
    ],
  ]);
}
