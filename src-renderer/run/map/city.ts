/** The maps within a planning world: whether the preview shows them, what is selected there, and what to ask for. */
import { create } from 'zustand';
import type { Bounds, Order } from '../../../src-main/engine/regions/map/views';
import type { CityMap } from '../../../src-main/engine/studio/city/views';
import { useCamera } from '../camera';
import { refresh } from '../queue';
import { useWorld } from '../store';
import { clamped, contains, extentOf, widened } from './bounds';
import { useMapUi } from './store';

interface CityState {
  /** The preview shows the scene that is inferred from the facts, in place of the maps. */
  showsScene: boolean;
  /** Those who have no body are drawn too, at their estimated positions. */
  showsHidden: boolean;
  lowersHouses: boolean;
  /** The index of the map that the selected body of `useMapUi` is on. */
  selectedMap: number;
  /** The observer walks behind the selected agent or body. */
  tails: boolean;
}

export const useCity = create<CityState>(() => ({
  showsScene: false,
  showsHidden: true,
  lowersHouses: false,
  selectedMap: 0,
  tails: false,
}));

let looked: Bounds | undefined;
let around: number | undefined;

/** While this holds, the observer is the one who walks through the maps. */
export function isCityShown(): boolean {
  return useWorld.getState().city !== undefined && !useCity.getState().showsScene && !useCamera.getState().isFlat;
}

export function useIsCityShown(): boolean {
  const hasCity = useWorld((state) => state.city !== undefined);
  const showsScene = useCity((state) => state.showsScene);
  return !useCamera((state) => state.isFlat) && hasCity && !showsScene;
}

/** Says what the preview has in view from above, and how many metres around the observer. A hidden one has neither. */
export function lookAtCity(bounds?: Bounds, metres?: number): void {
  around = metres;
  const { city, cityRequest } = useWorld.getState();
  const reach = city && widened(city.layout.bounds, extentOf(city.layout.bounds) * 0.1);
  looked = bounds && reach && { min: clamped(bounds.min, reach), max: clamped(bounds.max, reach) };
  const framed = cityRequest?.bounds;
  const isOutgrown = looked && framed && (!contains(framed, looked) || extentOf(framed) > extentOf(looked) * 2);
  if (isOutgrown || Boolean(looked) !== Boolean(framed) || around !== cityRequest?.around) renewCityRequest();
}

/** Tells the worker what is wanted from now on, and asks it for a fresh view. */
export function renewCityRequest(): void {
  const { city, selectedObject: agent } = useWorld.getState();
  if (!city) return;
  const { layers, selected } = useMapUi.getState();
  const { showsHidden: hidden, selectedMap: map } = useCity.getState();
  const bounds = looked && widened(looked, extentOf(looked) * 0.1);
  const body = selected === undefined ? undefined : { map, id: selected };
  useWorld.setState({ cityRequest: { bounds, around, layers, hidden, body, agent } });
  refresh();
}

/**
 * Addresses an order of the joint layout to one map: that of its body, or else the nearest to its point or the observer
 * that has the tool.
 */
export function addressed(order: Order): Order & { map?: string } {
  const { city, cityView } = useWorld.getState();
  if (!city) return order;
  const spot = order.at ?? cityView?.viewpoint?.at ?? [0, 0];
  const toolOf = ({ layout }: CityMap): string | undefined =>
    layout.tools.find(({ label }) => label === order.tool)?.id;
  const away = ({ bounds }: CityMap): number =>
    Math.hypot(...clamped(spot, bounds).map((each, axis) => each - spot[axis]));
  const [nearest] = city.maps.filter(toolOf).sort((one, other) => away(one) - away(other));
  const map = order.body === undefined ? nearest : city.maps[useCity.getState().selectedMap];
  const tool = toolOf(map);
  if (tool === undefined) throw new Error(`"${order.tool}" is not for ${map.layout.noun[1]}`);
  const at = order.at?.map((metres, axis) => metres - map.origin[axis]) as Order['at'];
  return { ...order, tool, at, map: map.name };
}
