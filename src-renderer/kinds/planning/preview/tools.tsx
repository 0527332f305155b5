import { BrickWall, Eye, Focus, type LucideIcon, PlaneLanding, PlaneTakeoff, Radar, Route, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WorldView } from '../../../../src-main/engine/regions/planning/site/views';
import type { SceneLayout } from '../../../../src-main/engine/scene/scene';
import { type CameraView, showView, useCamera } from '../../../run/camera';
import { useWorld } from '../../../run/store';
import { Select, Slider } from '../../../shell/ui/inputs';
import { Button, Divider, IconButton, Toolbar } from '../../../shell/ui/kit';
import { showError } from '../../../shell/ui/toast';
import { flyAway, flyToSite, placeObserver } from './controls/flight';
import { toggleTour, visitSite } from './controls/site-flights';
import { addOccluder } from './model/scene-edits';
import { usePreview, useViewpoint } from './model/store';
import { atDistance, distanceToSite } from './model/viewpoint';

const VIEWS: [CameraView, LucideIcon, string][] = [
  ['site', Focus, 'Frame the site'],
  ['overview', Radar, 'Frame the site and the observer'],
  ['eyes', Eye, "Look through the observer's eyes"],
];
const NEAREST_METRES = 3;

export function PreviewToolbar({
  scene,
  world,
  isFlat,
}: {
  scene: SceneLayout;
  world: WorldView;
  isFlat: boolean;
}): ReactNode {
  const current = useCamera((state) => state.camera.view);
  const hasSites = useWorld((state) => state.status?.allSites !== undefined);
  return (
    <Toolbar label="Preview">
      {hasSites ? (
        <Journeys />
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
      <Distance scene={scene} farthest={Math.ceil(world.proximityRange * 1.25)} />
      <Divider />
      {VIEWS.filter(([view]) => !isFlat || view !== 'eyes').map(([view, icon, label]) => (
        <IconButton
          key={view}
          icon={icon}
          label={hasSites && view === 'overview' ? 'Frame all sites' : label}
          pressed={view === current}
          onClick={() => showView(view)}
        />
      ))}
      <IconButton icon={BrickWall} label="Add an occluder" onClick={addOccluder} />
    </Toolbar>
  );
}

function Journeys(): ReactNode {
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
