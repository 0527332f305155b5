import { Vector3 } from 'three';
import type { SceneLayout } from '../../../../src-main/engine/scene/scene';
import { useSites } from '../../../panels/sites/store';
import { shownLevels } from '../../../run/agent-levels';
import type { Camera } from '../../../run/camera';
import { useCamera } from '../../../run/camera';
import type { Pose } from '../../../run/store';
import { useWorld } from '../../../run/store';
import { frameToDraw } from './building/hidden-places';
import type { CountryPicture } from './country/country-view';
import type { LevelRing } from './model/level-rings';
import { levelRings } from './model/level-rings';
import { visibilityOf } from './model/measurement';
import { currentScene, fits, usePreview } from './model/store';
import { centreOf, type SiteViewpoint } from './model/viewpoint';
import type { Daylight } from './site/daylight';
import { daylightOf } from './site/daylight';
import { outlineOf } from './site/outline';

/** Everything that one picture shows. */
export interface SitePicture {
  scene: SceneLayout;
  pose: Pose;
  viewpoint: SiteViewpoint;
  rings: LevelRing[];
  level: number;
  /** It is given where agents can have different levels. */
  levelOf?(agent: string): number;
  daylight: Daylight;
  camera: Camera;
  selectedObject?: string;
  selectedOccluder?: number;
  /** Present only in a world of several sites. `scene` is then the chosen site. */
  allSites?: CountryPicture;
}

/** Gathers the picture from the stores. Gives nothing until they hold a scene and a pose that fits it. */
export function currentPicture(): SitePicture | undefined {
  const { world, pose, status, time, selectedObject, country } = useWorld.getState();
  const { moved, selectedOccluder, measurement } = usePreview.getState();
  const scene = currentScene();
  if (!world || !scene || !pose || !fits(pose, scene)) return undefined;
  const rings =
    status?.allSites || status?.hasCrowdMap ? [] : levelRings(world, measurement ? visibilityOf(measurement) : 1);
  return {
    scene,
    pose: { ...pose, from: frameToDraw(pose.from, scene), to: frameToDraw(pose.to, scene) },
    viewpoint: moved ?? scene.observer,
    rings,
    level: status?.level ?? 1,
    levelOf: shownLevels(useWorld.getState()),
    daylight: daylightOf(time, world.clock),
    camera: useCamera.getState().camera,
    selectedObject,
    selectedOccluder,
    allSites: country &&
      status?.allSites && { country, status: status.allSites, siteFrames: useSites.getState().siteFrames, time },
  };
}

/** A site with fewer objects than this is framed whole, which leaves room to add more. */
const FEW_OBJECTS = 4;

/** The points that the camera keeps in frame. `watched` is where the object stands that it was asked to show. */
export function subjectOf(
  { scene, viewpoint, camera, allSites, selectedOccluder }: SitePicture,
  watched?: Vector3,
): Vector3[] {
  const corners = (foot: Vector3, radius: number, top: number): Vector3[] =>
    [
      [-radius, 0, radius],
      [radius, 0, radius],
      [0, top, -radius],
    ].map(([x, y, z]) => new Vector3(x, y, z).add(foot));
  const { site, objects, occluders, unit } = scene;
  const centre = centreOf(site);
  const subject = watched && objects.find(({ name }) => name === camera.subject?.name);
  if (subject) return corners(watched, subject.size / 2 + unit * 3.5, subject.size * 2);
  if (camera.view === 'overview' && allSites)
    return allSites.country.sites.flatMap(({ scene: { site: each } }) =>
      corners(centreOf(each), each.radius, each.height),
    );
  if (camera.view === 'overview') {
    const eyes = [viewpoint.at, scene.observer.at].flatMap(([x, y, z]) => corners(new Vector3(x, 0, z), 12, y + 12));
    return [
      ...corners(centre, site.radius * 1.5, site.height),
      ...eyes,
      ...occluders.flatMap(({ at, size }) => corners(new Vector3(at[0], 0, at[1]), size[0] / 2, size[1])),
    ];
  }
  const homes = outlineOf(objects).flatMap(({ home, size }) =>
    corners(new Vector3(home[0], 0, home[1]), size / 2 + unit * 0.3, unit * 1.5),
  );
  const chosen = occluders[selectedOccluder ?? -1];
  return [
    ...homes,
    ...corners(centre, site.radius * (objects.length < FEW_OBJECTS ? 1.1 : 0.4), site.height),
    ...(chosen ? corners(new Vector3(chosen.at[0], 0, chosen.at[1]), chosen.size[0] * 0.7, chosen.size[1] * 1.3) : []),
  ];
}
