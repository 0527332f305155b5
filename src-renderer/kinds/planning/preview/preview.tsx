import type { ReactNode } from 'react';
import { Vector3 } from 'three';
import type { PreviewKind } from '../../../panels/preview/kind';
import { useSites } from '../../../panels/sites/store';
import { useCamera } from '../../../run/camera';
import { useIsCityShown } from '../../../run/map/city';
import { useWorld } from '../../../run/store';
import { CITY_PREVIEW } from '../../city/preview/preview';
import { BuildTools } from './building/build-tools';
import { showMenuOfSelection } from './building/picture-menu';
import { deleteObject } from './building/start-edits';
import { chooseTool, useBuilding } from './building/store';
import { steer } from './controls/flight';
import { watchObject } from './controls/watching';
import { CountryMap } from './flat/country-map';
import { GroundMap } from './flat/ground-map';
import { removeSelectedOccluder } from './model/scene-edits';
import { usePreview, useScene } from './model/store';
import { OccluderForm } from './occluder-form';
import { pointerTools } from './pointer';
import { Readout } from './readout';
import { SiteDrawing } from './site-drawing';
import { SiteControls } from './toolbar-controls';
import './preview.css';

export default {
  useStandIn: () => (useIsCityShown() ? CITY_PREVIEW : undefined),
  frame: {
    controls: <SiteControls />,
    overlay: <Overlay />,
    footer: <Footer />,
    keyHint: 'W A S D fly · Q E down, up · arrows turn',
    steer,
    onKey,
    onMenu: showMenuOfSelection,
  },
  drawing: {
    orbit: { maxDistance: 50_000, from: new Vector3(0, 0.66, 0.75).normalize() },
    stores: [usePreview, useSites, useBuilding],
    create(viewport) {
      const drawing = new SiteDrawing(viewport);
      return { drawing, pointer: pointerTools(drawing, viewport) };
    },
  },
  useViews: () => [
    { view: 'site', label: 'Frame the site' },
    { view: 'overview', label: useHasSites() ? 'Frame all sites' : 'Frame the site and the observer' },
    { view: 'eyes', label: "Look through the observer's eyes" },
  ],
  useHasInset: () => !useHasSites(),
  insets: (
    <div className="preview-inset-map" data-inset>
      <FlatMap isInset />
    </div>
  ),
  flat: {
    picture: <FlatMap />,
    notice: 'WebGL is not available, so this is a map and visibility comes from ray casts.',
    view: 'overview',
  },
} satisfies PreviewKind;

function onKey(key: string): boolean {
  const { selectedObject } = useWorld.getState();
  const removes = key === 'Delete' || key === 'Backspace';
  if (key === 'Escape' && useBuilding.getState().tool) chooseTool(undefined);
  else if (removes && selectedObject !== undefined) void deleteObject(selectedObject);
  else if (removes) removeSelectedOccluder();
  else if (key.toLowerCase() === 'f' && selectedObject !== undefined) watchObject(selectedObject, key === 'F');
  else return false;
  return true;
}

function useHasSites(): boolean {
  return useWorld((state) => state.status?.allSites !== undefined);
}

/** The site from above, or the whole country where there are several sites. */
function FlatMap({ isInset }: { isInset?: boolean }): ReactNode {
  const world = useWorld((state) => state.world);
  const country = useWorld((state) => state.country);
  const allSites = useWorld((state) => state.status?.allSites);
  const scene = useScene();
  const framing = useCamera((state) =>
    state.camera.view === 'site' || state.camera.view === 'body' ? 'site' : 'overview',
  );
  const extent = isInset ? 'inset' : framing;
  if (!world || !scene) return null;
  if (!country || !allSites || extent === 'site') return <GroundMap scene={scene} world={world} extent={extent} />;
  return <CountryMap country={country} allSites={allSites} isLarge={!isInset} />;
}

function Overlay(): ReactNode {
  const scene = useScene();
  if (!scene) return null;
  return (
    <>
      <BuildTools isEmpty={scene.objects.length === 0} />
      <OccluderForm occluders={scene.occluders} />
    </>
  );
}

function Footer(): ReactNode {
  const world = useWorld((state) => state.world);
  return world && <Readout world={world} />;
}
