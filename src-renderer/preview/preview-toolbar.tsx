import { BrickWall, Eye, Focus, type LucideIcon, PlaneLanding, PlaneTakeoff, Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SceneLayout } from '../../src-main/engine/scene/scene';
import type { WorldView } from '../../src-main/engine/worlds/views';
import { Slider } from '../ui/inputs';
import { Button, Divider, IconButton, Toolbar } from '../ui/kit';
import { flyAway, flyToSite, placeObserver } from './observer/flight';
import { atDistance, distanceToSite } from './observer/viewpoint';
import { addOccluder } from './scene-edits';
import type { View } from './stage/picture';
import { showView, usePreview, useViewpoint } from './store';

const VIEWS: [View, LucideIcon, string][] = [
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
  const current = usePreview((state) => state.camera.view);
  return (
    <Toolbar label="Preview">
      <Button icon={PlaneLanding} onClick={flyToSite}>
        Fly to the site
      </Button>
      <Button icon={PlaneTakeoff} onClick={flyAway}>
        Fly away
      </Button>
      <Distance scene={scene} farthest={Math.ceil(world.proximityRange * 1.25)} />
      <Divider />
      {VIEWS.filter(([view]) => !isFlat || view !== 'eyes').map(([view, icon, label]) => (
        <IconButton key={view} icon={icon} label={label} pressed={view === current} onClick={() => showView(view)} />
      ))}
      <IconButton icon={BrickWall} label="Add an occluder" onClick={addOccluder} />
    </Toolbar>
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
