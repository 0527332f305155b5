/** What the pointer does to build, in the 3D picture and on the flat map alike. */
import type { GroundPoint } from '../../../../../src-main/engine/scene/scene';
import { useWorld } from '../../../../run/store';
import { followPointer } from '../../../../shell/ui/pointer';
import { showError, toast } from '../../../../shell/ui/toast';
import { drag, type Handle, type Locator, select } from '../controls/drag';
import { setPosition } from '../model/scene-edits';
import { placeAt } from '../model/site-spots';
import { currentScene } from '../model/store';
import { nearerFrame } from '../site/figure-animator';
import { askToAdd } from './add-dialog';
import { hiddenPlaces } from './hidden-places';
import { editStart, neighboursOf, toggleJoin } from './start-edits';
import { useBuilding } from './store';

/** A picture of the site, as the pointer meets it. */
export interface Surface {
  locate: Locator;
  handleUnder(event: MouseEvent): Handle | undefined;
}

/** The index of what an object on show stands at, which is its own where it stands alone. */
export function anchorOf(index: number): number {
  const { pose } = useWorld.getState();
  return (pose && nearerFrame(pose).anchors[index]) ?? index;
}

/** The index of the place under the pointer. What stands at a place counts as that place. */
export function placeUnder(
  event: MouseEvent,
  { locate, handleUnder }: Surface,
  anyDistance = false,
): number | undefined {
  const [scene, handle, point] = [currentScene(), handleUnder(event), locate(event)];
  const anchor = handle?.kind === 'object' ? anchorOf(handle.index) : -1;
  if (scene?.objects[anchor]?.role === 'place') return anchor;
  return scene && point && placeAt(scene, point, anyDistance);
}

function nameOf(index: number | undefined): string | undefined {
  return currentScene()?.objects[index ?? -1]?.name;
}

/** Draws a line from a press to the pointer, and then tells which other place it ended at. */
function pull(
  press: MouseEvent,
  surface: Surface,
  origin: number,
  describe: (place: string | undefined) => string,
  end: (place: string | undefined, hasMoved: boolean) => void,
): void {
  let target: number | undefined;
  const cancel = (): void => useBuilding.setState({ pull: undefined });
  followPointer(press, {
    move(event) {
      const under = placeUnder(event, surface);
      target = under === origin ? undefined : under;
      const [from, to] = [press, event].map(({ clientX, clientY }): GroundPoint => [clientX, clientY]);
      useBuilding.setState({ pull: { from, to, text: describe(nameOf(target)), target } });
    },
    end(hasMoved) {
      cancel();
      end(nameOf(target), hasMoved);
    },
    cancel,
  });
}

/**
 * Starts to drag what was pressed. An agent or a thing that is dropped on a place starts there. `locate` gives points at
 * the height at which it was taken hold of.
 */
export function grab(handle: Handle, press: MouseEvent, surface: Surface, locate = surface.locate): void {
  const object = handle.kind === 'object' ? currentScene()?.objects[handle.index] : undefined;
  if (handle.kind !== 'object' || !object || object.role === 'place' || object.role === 'region') {
    drag(handle, press, locate);
    return;
  }
  const { name } = object;
  const anchor = anchorOf(handle.index);
  const [{ pose }, shown] = [useWorld.getState(), currentScene()];
  if (anchor === handle.index && pose && shown && hiddenPlaces(nearerFrame(pose), shown).length === 0) {
    drag(handle, press, locate, async (spot) => {
      const scene = currentScene();
      const place = nameOf(scene && placeAt(scene, spot));
      if (!place || (await editStart({ kind: 'move', name, place }))) setPosition(name, spot);
    });
    return;
  }
  const describe = (place: string | undefined): string =>
    place ? `Start ${name} at ${place}` : `Drop ${name} on a place`;
  pull(press, surface, anchor, describe, async (place) => {
    select(handle);
    const refusal = place && (await editStart({ kind: 'move', name, place }));
    if (refusal) toast(refusal, { tone: 'warning' });
  });
}

/** Takes a press with the tool that joins. Two places are joined by a drag, or by a click on each. */
export function pressToJoin(press: MouseEvent, surface: Surface): boolean {
  const origin = placeUnder(press, surface);
  const pressed = nameOf(origin);
  if (origin === undefined || pressed === undefined) return false;
  const describe = (place: string | undefined): string =>
    place && neighboursOf(pressed).includes(place)
      ? `Part ${pressed} from ${place}`
      : `Join ${pressed} to ${place ?? 'a place'}`;
  pull(press, surface, origin, describe, (place, hasMoved) => {
    const { joinFrom } = useBuilding.getState();
    const [from, to] = hasMoved ? [pressed, place] : [joinFrom, pressed];
    useBuilding.setState({ joinFrom: from ? undefined : pressed });
    select({ kind: 'object', index: origin });
    if (from && to && from !== to) void toggleJoin(from, to);
  });
  return true;
}

/** Takes a click that grabbed nothing. A tool adds its object there, and otherwise what is there is selected. */
export function click(press: MouseEvent, surface: Surface): void {
  const { tool } = useBuilding.getState();
  const at = surface.locate(press);
  if (!tool) select(surface.handleUnder(press));
  else if (tool === 'join') useBuilding.setState({ joinFrom: undefined });
  else if (at) askToAdd({ role: tool, at, place: nameOf(placeUnder(press, surface, true)) }).catch(showError);
}
