import { Vector3 } from 'three';
import type { PreviewKind } from '../../../panels/preview/kind';
import { useCity } from '../../../run/map/city';
import { useMapUi } from '../../../run/map/store';
import { useWorld } from '../../../run/store';
import { subjectOf } from '../model/selection';
import { walkerOf } from '../model/walker';
import { CityDrawing } from './city-drawing';
import { FRAME_PARTS } from './frame-parts';
import { pointerTools } from './pointer';

/** The preview of a planning world with maps. Without WebGL the flat map of the scene takes its place. */
export const CITY_PREVIEW: PreviewKind = {
  frame: FRAME_PARTS,
  drawing: {
    // The camera looks down steeply enough to see into streets.
    orbit: { maxDistance: 50_000, from: new Vector3(0, 0.85, 0.527) },
    stores: [useMapUi, useCity],
    create(viewport) {
      const drawing = new CityDrawing(viewport);
      return { drawing, pointer: pointerTools(drawing, viewport) };
    },
  },
  useViews() {
    const hasSubject = useWorld((state) => subjectOf(state.cityView) !== undefined);
    const hasObserver = useHasObserver();
    return [
      { view: 'site', label: 'Frame the world' },
      { view: 'overview', label: 'Go with the observer', disabled: !hasObserver },
      { view: 'body', label: 'Go with the selected body', disabled: !hasSubject },
      { view: 'eyes', label: "Look through the observer's eyes", disabled: !hasObserver },
    ];
  },
  useHasInset: useHasObserver,
  flat: { picture: null, notice: 'WebGL is not available.', view: 'overview' },
};

function useHasObserver(): boolean {
  return useWorld((state) => walkerOf(state) !== undefined);
}
