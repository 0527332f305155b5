import { BrickWall, Building2, PlaneLanding, PlaneTakeoff, Route, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SceneLayout } from '../../../../src-main/engine/scene/scene';
import { useCamera } from '../../../run/camera';
import { useCity } from '../../../run/map/city';
import { useWorld } from '../../../run/store';
import { Select, Slider } from '../../../shell/ui/inputs';
import { Button, Divider, IconButton } from '../../../shell/ui/kit';
import { showError } from '../../../shell/ui/toast';
import { flyAway, flyToSite, placeObserver, sightRange } from './controls/flight';
import { toggleTour, visitSite } from './controls/site-flights';
import { addOccluder } from './model/scene-edits';
import { usePreview, useScene, useViewpoint } from './model/store';
import { atDistance, distanceToSite } from './model/viewpoint';

const NEAREST_METRES = 3;

/** The controls that move the observer and add occluders. */
export function SiteControls(): ReactNode {
  const scene = useScene();
  const range = useWorld(({ world }) => (world && scene ? sightRange(world, scene.site) : 0));
  const hasSites = useWorld((state) => state.status?.allSites !== undefined);
  const hasMaps = useWorld((state) => state.city !== undefined);
  const isFlat = useCamera((state) => state.isFlat);
  return (
    <>
      {hasSites ? (
        <SiteFlights />
      ) : (
        <>
          <Button icon={PlaneLanding} onClick={flyToSite}>
            Fly to the site
          </Button>
          <Button icon={PlaneTakeoff} onClick={flyAway}>
            Fly away
          </Button>
        </>
      )}
      {scene && <Distance scene={scene} farthest={Math.ceil(range * 1.25)} />}
      <IconButton icon={BrickWall} label="Add an occluder" onClick={() => addOccluder()} />
      {hasMaps && !isFlat && (
        <IconButton icon={Building2} label="Show the maps" onClick={() => useCity.setState({ showsScene: false })} />
      )}
      <Divider />
    </>
  );
}

function SiteFlights(): ReactNode {
  const sites = useWorld((state) => state.country?.sites);
  const chosen = useWorld((state) => state.status?.allSites?.chosen ?? '');
  const isTouring = usePreview((state) => state.flight === 'tour');
  const options = sites?.map(({ name }) => ({ value: name, label: name })) ?? [];
  return (
    <>
      <Select className="preview-site" label="Fly to a site" value={chosen} options={options} onChange={visitSite} />
      <IconButton icon={PlaneLanding} label="Fly to the site" onClick={() => visitSite(chosen)} />
      <IconButton icon={PlaneTakeoff} label="Fly away" onClick={flyAway} />
      <Button icon={isTouring ? Square : Route} aria-pressed={isTouring} onClick={() => toggleTour().catch(showError)}>
        Tour
      </Button>
    </>
  );
}

function Distance({ scene, farthest }: { scene: SceneLayout; farthest: number }): ReactNode {
  const viewpoint = useViewpoint(scene);
  const metres = Math.round(distanceToSite(viewpoint, scene.site));
  return (
    <span className="preview-distance" title="The observer's distance from the site's centre">
      <Slider
        label="Observer's distance"
        min={NEAREST_METRES}
        max={farthest}
        value={metres}
        onChange={(next) => placeObserver(atDistance(viewpoint, scene.site, next))}
      />
      {metres} m
    </span>
  );
}
