import { create } from 'zustand';
import type { ObserverSettings } from '../../../src-main/engine/regions/map/schema';
import type { Tool, Viewpoint } from '../../../src-main/engine/regions/map/views';
import { type Camera, currentView, showView, useCamera } from '../camera';
import { useWorld, type WorldState } from '../store';

export type Surface = 'preview' | 'map';

const MOST_FOLLOWED = 12;

export interface MapUiState {
  isRecording: boolean;
  /** The stored path with a drag applied, until alibi.json has caught up. */
  draftPath?: ObserverSettings['path'];
  selected?: number;
  /** The bodies that have a lane in the timeline. */
  followed: number[];
  /** The tool that the next click in the world uses. */
  armed?: { tool: Tool; amount?: number };
  layers: string[];
  showsPath: boolean;
  showsEveryone: boolean;
  /** The preview lowers walls and buildings, but for the observer's own view. */
  lowersWalls: boolean;
  coloursByLevel: Record<Surface, boolean>;
}

/** The run on show together with how it is looked at, which is all that drawing a map needs. */
export type MapState = MapUiState &
  Pick<WorldState, 'map' | 'mapView' | 'scenery' | 'observer' | 'playing'> & { camera: Camera };

export const NO_SELECTION = {
  isRecording: false,
  draftPath: undefined,
  selected: undefined,
  followed: [],
  armed: undefined,
} satisfies Partial<MapUiState>;

/** What is selected in a crowd, traffic or units world, and how that world is looked at. */
export const useMapUi = create<MapUiState>(() => ({
  ...NO_SELECTION,
  layers: [],
  showsPath: true,
  showsEveryone: false,
  lowersWalls: true,
  coloursByLevel: { preview: false, map: true },
}));

export function mapState(): MapState {
  const { map, mapView, scenery, observer, playing } = useWorld.getState();
  return { ...useMapUi.getState(), ...useCamera.getState(), map, mapView, scenery, observer, playing };
}

export function viewpointOf({
  map: world,
  mapView: view,
  observer: placed,
}: Pick<MapState, 'map' | 'mapView' | 'observer'>): Viewpoint | undefined {
  if (!world || placed === 'away') return undefined;
  if (placed === undefined) return view?.viewpoint;
  if (placed === 'path') return view?.onPath;
  if (!placed.at) return undefined;
  return {
    at: placed.at,
    heading: placed.heading ?? 0,
    range: world.observer.range,
    fieldOfView: world.observer.fieldOfView,
  };
}

export function readingOf({
  mapView: view,
  observer: placed,
}: Pick<MapState, 'mapView' | 'observer'>): 'path' | 'away' | 'placed' {
  const reading = placed ?? view?.observer ?? 'path';
  return typeof reading === 'object' ? 'placed' : reading;
}

export function pathOf({ map: world, draftPath }: MapState): ObserverSettings['path'] {
  return draftPath ?? world?.observer.path ?? [];
}

export function selectBody(selected: number | undefined): void {
  useMapUi.setState({ selected });
}

/** The followed bodies, then the selected one. */
export function watchedBodies({ followed, selected }: MapUiState): number[] {
  return selected === undefined || followed.includes(selected) ? followed : [...followed, selected];
}

/** A followed body keeps its lane and its trail, and the camera goes with it. */
export function toggleFollowing(body: number): void {
  const { followed } = useMapUi.getState();
  if (followed.includes(body)) {
    useMapUi.setState({ followed: followed.filter((other) => other !== body) });
    if (currentView() === 'body') showView('site');
  } else {
    useMapUi.setState({
      followed: [...followed, body].slice(-MOST_FOLLOWED),
      selected: body,
    });
    showView('body');
  }
}

export function toggleLayer(id: string): void {
  useMapUi.setState(({ layers }) => ({
    layers: layers.includes(id) ? layers.filter((other) => other !== id) : [...layers, id],
  }));
}

export function toggleLevelColours(surface: Surface): void {
  useMapUi.setState(({ coloursByLevel }) => ({
    coloursByLevel: { ...coloursByLevel, [surface]: !coloursByLevel[surface] },
  }));
}
