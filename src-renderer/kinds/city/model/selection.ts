/** Selecting and following the people and cars of a world with maps. */
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { CityFrame, CityView } from '../../../../src-main/engine/studio/city/views';
import { chooseSite, showSite } from '../../../panels/sites/store';
import { currentView, showView } from '../../../run/camera';
import { selectWithCard } from '../../../run/card';
import { useCity } from '../../../run/map/city';
import { selectBody, useMapUi } from '../../../run/map/store';
import { play, seek } from '../../../run/playback';
import { askInTurn } from '../../../run/queue';
import { useWorld } from '../../../run/store';
import { call } from '../../../shell/bridge/call';
import { showPanelIfOpen } from '../../../shell/frame/layout';
import { errorText, toast } from '../../../shell/ui/toast';
import { asSentence } from '../../../shell/ui/wording';

/** Selects a body of a frame, or with no index nobody. */
export function selectIn({ names, owners, numbers }: CityFrame, index: number | undefined): void {
  const { city } = useWorld.getState();
  if (index === undefined || !city) clearSelection();
  else if (index < names.length) void selectAgent(city.sites[owners[index]].name, names[index]);
  else selectExtra(owners[index], numbers[index]);
}

export function clearSelection(): void {
  selectBody(undefined);
  useWorld.getState().selectObject(undefined);
}

export function selectExtra(map: number, id: number): void {
  useWorld.setState({ selectedObject: undefined, selectedTurnId: undefined });
  useCity.setState({ selectedMap: map });
  selectBody(id);
  showPanelIfOpen('inspector');
}

export async function selectAgent(site: string, name: string): Promise<void> {
  selectBody(undefined);
  await (useWorld.getState().cityView?.site === site ? showSite(site) : chooseSite(site));
  selectWithCard(name);
}

/** The index in a frame of the selected agent or body, or -1. */
export function selectedIn({ names, owners, numbers, bodies }: CityFrame): number {
  const { selectedObject, site } = useWorld.getState();
  const { selected } = useMapUi.getState();
  if (selected === undefined) return names.findIndex((name, at) => name === selectedObject && owners[at] === site);
  const { selectedMap } = useCity.getState();
  return bodies.ids.findIndex((_, at) => at >= names.length && numbers[at] === selected && owners[at] === selectedMap);
}

export function subjectOf(view: CityView | undefined): Point | undefined {
  return view?.story?.at ?? view?.agent?.at;
}

/** At eye level the observer walks behind whoever is selected. From above, the camera goes along. */
export function goAlong(): void {
  const { selectedObject: name } = useWorld.getState();
  if (currentView() === 'eyes') useCity.setState({ tails: true });
  else showView('body', name === undefined ? undefined : { name, follows: true });
}

/** Makes the selected extra a named agent, and goes along with it. */
export async function followExtra(): Promise<void> {
  const { selected: body } = useMapUi.getState();
  const map = useWorld.getState().city?.maps[useCity.getState().selectedMap];
  if (body === undefined || map?.site === undefined) return;
  try {
    const { agent } = await askInTurn((options) => call('world.follow', { body, map: map.name }, options));
    await selectAgent(map.site, agent.slice(agent.lastIndexOf('/') + 1));
    goAlong();
  } catch (error) {
    toast(asSentence(errorText(error)), { tone: 'warning' });
  }
}

/** Plays the past from a time, with the camera above the selected agent. */
export async function replayFrom(time: number): Promise<void> {
  const { selectedObject: name } = useWorld.getState();
  if (name === undefined) return;
  showView('body', { name, follows: true });
  await seek(time);
  await play();
}
