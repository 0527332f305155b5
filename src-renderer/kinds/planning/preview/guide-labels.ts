import { Vector3 } from 'three';
import type { Label } from '../../../panels/preview/scene/label-layer';
import type { Lens } from '../../../panels/preview/scene/lens';
import { groundRadius } from './model/level-rings';
import { GRIP_HINTS, GRIPS, gripPoint } from './model/occluder-grips';
import { centreOf, distanceToSite } from './model/viewpoint';
import type { SitePicture } from './picture';
import type { SitePalette } from './site/palette';

const GRIP_SIGNS = { width: 'W', height: 'H', depth: 'D', turn: '↻' };

/** The handles of the selected occluder. */
export function gripLabels({ scene, selectedOccluder }: SitePicture, lens: Lens): Label[] {
  const occluder = scene.occluders[selectedOccluder ?? -1];
  if (!occluder) return [];
  const metresPerPixel = lens.metresPerPixel(new Vector3(occluder.at[0], 0, occluder.at[1]));
  return GRIPS.flatMap((grip): Label[] => {
    const { x, y, isInside } = lens.toScreen(new Vector3(...gripPoint(occluder, grip, metresPerPixel)));
    return isInside
      ? [{ key: `grip ${grip}`, text: GRIP_SIGNS[grip], hint: GRIP_HINTS[grip], style: 'grip', x, y }]
      : [];
  });
}

/** Labels for the observer and for the rings at which levels start. */
export function guideLabels(
  { scene, viewpoint, rings, level }: SitePicture,
  lens: Lens,
  palette: SitePalette,
): Label[] {
  const eye = lens.toScreen(new Vector3(...viewpoint.at));
  const text = `Observer · ${Math.round(distanceToSite(viewpoint, scene.site))} m`;
  const labels: Label[] = [
    { key: 'observer', text, style: 'observer', x: eye.x, y: eye.y - 14, color: palette.level(level) },
  ];
  const centre = centreOf(scene.site);
  const outward = new Vector3(...viewpoint.at)
    .setY(0)
    .sub(centre)
    .applyAxisAngle(new Vector3(0, 1, 0), -0.6);
  for (const ring of rings) {
    const radius = groundRadius(ring.starts, viewpoint.at[1]);
    const spot = radius ? lens.toScreen(outward.clone().setLength(radius).add(centre)) : undefined;
    if (!spot?.isInside) continue;
    labels.push({
      key: `ring ${ring.level}`,
      text: `Level ${ring.level} · ${Math.floor(ring.starts)} m`,
      style: 'ring',
      ...spot,
      color: palette.level(ring.level),
    });
  }
  return labels;
}
