import './ground-map.css';
import { type PointerEvent, type ReactNode, useRef } from 'react';
import type { WorldView } from '../../../../../src-main/engine/regions/planning/site/views';
import type { SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { levelCss } from '../../../../shell/theme/theme';
import { useSize } from '../../../../shell/ui/size';
import { canDrag, drag, type Handle, select } from '../controls/drag';
import { groundRadius, levelRings } from '../model/level-rings';
import { usePreview, useViewpoint, useVisibility } from '../model/store';
import { FlatObjects } from './flat-objects';

interface GroundMapProps {
  scene: SceneLayout;
  world: WorldView;
  /** An `inset` shows only the observer's surroundings; the others stand in for the 3D picture. */
  extent: 'inset' | 'site' | 'overview';
}

/** Shows the site, the occluders, the level rings and the observer from above. */
export function GroundMap({ scene, world, extent }: GroundMapProps): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const pixels = Math.min(...useSize(svg)) || 100;
  const { at, lookAt } = useViewpoint(scene);
  const rings = levelRings(world, useVisibility());
  const chosen = usePreview((state) => state.selectedOccluder);
  const [x, z] = scene.site.centre;
  const surroundings = Math.max(
    world.proximityRange,
    scene.site.radius * 2,
    Math.hypot(scene.observer.at[0] - x, scene.observer.at[2] - z),
  );
  const reach = 1.08 * (extent === 'site' ? scene.site.radius : surroundings);
  const metresPerPixel = (2 * reach) / pixels;
  const inMap = (metres: number, middle: number): number =>
    middle + Math.max(-0.96 * reach, Math.min(0.96 * reach, metres - middle));

  function press(handle: Handle, event: PointerEvent): void {
    const toMap = svg.current?.getScreenCTM()?.inverse();
    if (event.button !== 0 || !toMap) return;
    if (!canDrag(handle)) select(handle);
    else {
      drag(handle, event.nativeEvent, ({ clientX, clientY }) => {
        const point = new DOMPoint(clientX, clientY).matrixTransform(toMap);
        return [point.x, point.y];
      });
    }
  }

  return (
    <svg
      ref={svg}
      className="preview-map"
      viewBox={`${x - reach} ${z - reach} ${2 * reach} ${2 * reach}`}
      fontSize={11 * metresPerPixel}
      role="img"
      aria-label="Map of the site and the observer"
    >
      <circle className="site" cx={x} cy={z} r={scene.site.radius} />
      {rings.map(({ level, starts, lasts }) => (
        <g key={level} className="ring" stroke={levelCss(level)}>
          <circle cx={x} cy={z} r={groundRadius(starts, at[1]) ?? 0} />
          <circle cx={x} cy={z} r={groundRadius(lasts, at[1]) ?? 0} strokeDasharray="2 3" />
        </g>
      ))}
      {extent !== 'inset' && <FlatObjects scene={scene} metresPerPixel={metresPerPixel} onPress={press} />}
      {[...scene.occluders.entries()].map(([index, { shape, at: spot, size, turn }]) => (
        <rect
          key={index}
          className={index === chosen ? 'occluder selected' : 'occluder'}
          x={-size[0] / 2}
          y={-size[2] / 2}
          width={size[0]}
          height={size[2]}
          rx={shape === 'box' ? 0 : size[0] / 2}
          ry={shape === 'box' ? 0 : size[2] / 2}
          transform={`translate(${spot[0]} ${spot[1]}) rotate(${-turn})`}
          onPointerDown={(event) => press({ kind: 'occluder', index }, event)}
        />
      ))}
      <g
        className="observer"
        transform={`translate(${inMap(at[0], x)} ${inMap(at[2], z)}) scale(${metresPerPixel}) rotate(${(Math.atan2(lookAt[2] - at[2], lookAt[0] - at[0]) * 180) / Math.PI})`}
      >
        <path d="M0 0L26 -16A30 30 0 0 1 26 16Z" />
        <circle r={5} onPointerDown={(event) => press({ kind: 'observer' }, event)}>
          <title>The observer: drag it</title>
        </circle>
      </g>
    </svg>
  );
}
