/** Keeps the walker, the selection and the requests of a world with maps in step with the run on show. */
import type { Acquaintance, CitySetup } from '../../../src-main/engine/studio/city/views';
import { useSites } from '../../panels/sites/store';
import { showView, useCamera } from '../../run/camera';
import { extentOf } from '../../run/map/bounds';
import { isCityShown, renewCityRequest, useCity } from '../../run/map/city';
import { NO_SELECTION, selectBody, useMapUi } from '../../run/map/store';
import { useWorld, type WorldState } from '../../run/store';
import { toast } from '../../shell/ui/toast';
import { subjectOf } from './model/selection';
import { chooseReading, placeWalker, tailing } from './model/walker';

/** A world that is wider than this many of the observer's ranges opens at eye level, and any other from above with low houses. */
const WIDEST_FRAMED = 8;

/** These layers show how a map is simulated and not what is on it, so a city opens without them. */
const WORKINGS = ['accurate', 'events', 'stuck'];

let tail: ReturnType<typeof tailing> | undefined;

/** Puts the observer on the stored path, or else where the chosen site is busy. */
function enter({ layout, maps, path, sites }: CitySetup): void {
  if (!isCityShown()) return;
  if (path.length > 0) chooseReading('path');
  else placeWalker((sites[useWorld.getState().site] ?? sites[0]).stand);
  const isLarge = extentOf(layout.bounds) > maps[0].sight.range * WIDEST_FRAMED;
  useCity.setState({ lowersHouses: !isLarge });
  showView(isLarge ? 'eyes' : 'site');
}

function open(city: CitySetup): void {
  const layers = city.layout.layers
    .filter(({ id, shownAtFirst }) => shownAtFirst && !WORKINGS.includes(id))
    .map(({ id }) => id);
  useCity.setState(useCity.getInitialState());
  useMapUi.setState({ ...NO_SELECTION, layers });
  enter(city);
}

/** Says who has got a name, and who has returned to the crowd. */
function announce(now: WorldState, before: WorldState): void {
  if (!now.cityView || !before.cityView || now.runKey !== before.runKey) return;
  const [known, earlier] = [now.cityView.acquaintances, before.cityView.acquaintances];
  const lacks = (list: Acquaintance[]) => (one: Acquaintance) =>
    !list.some(({ site, agent }) => site === one.site && agent === one.agent);
  for (const { agent } of known.filter(lacks(earlier))) toast(`Somebody of the crowd is now ${agent}.`);
  for (const { agent } of earlier.filter(lacks(known)))
    toast(`The observer has forgotten ${agent}, who returns to the crowd.`);
}

function keepBehind({ cityView }: WorldState): void {
  const subject = subjectOf(cityView);
  if (subject && !cityView?.isPast) tail?.(subject);
}

export default function start(): void {
  useWorld.subscribe((now, before) => {
    const { city, cityView, selectedObject } = now;
    if (!city) return;
    if (!before.city) open(city);
    if (selectedObject !== before.selectedObject) {
      useCity.setState({ tails: false });
      if (selectedObject !== undefined) selectBody(undefined);
    }
    if (now.branchId !== before.branchId || now.end < before.end - (now.world?.levels[0].turnSeconds ?? 0))
      selectBody(undefined);
    if (city !== before.city || selectedObject !== before.selectedObject) renewCityRequest();
    if (cityView === before.cityView) return;
    announce(now, before);
    if (cityView?.time !== before.cityView?.time) keepBehind(now);
  });
  useMapUi.subscribe((now, before) => {
    if (now.selected !== before.selected) useCity.setState({ tails: false });
    if (now.selected !== before.selected || now.layers !== before.layers) renewCityRequest();
  });
  useCity.subscribe((now, before) => {
    const { city } = useWorld.getState();
    if (now.showsHidden !== before.showsHidden || now.selectedMap !== before.selectedMap) renewCityRequest();
    if (city && before.showsScene && !now.showsScene) enter(city);
    if (now.tails === before.tails) return;
    tail = now.tails ? tailing() : undefined;
    keepBehind(useWorld.getState());
  });
  useSites.subscribe(({ visit }, before) => {
    const site = visit !== before.visit && useWorld.getState().city?.sites.find(({ name }) => name === visit?.site);
    if (!site || !isCityShown()) return;
    useWorld.getState().selectObject(undefined);
    useSites.setState({ followsObserver: true });
    placeWalker(site.stand);
    if (useCamera.getState().camera.view !== 'eyes') showView('overview');
  });
}
