import './ground-map.css';
import { type PointerEvent, type ReactNode, useRef } from 'react';
import type { WorldView } from '../../../../../src-main/engine/regions/planning/site/views';
import type { GroundPoint, SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { levelCss } from '../../../../shell/theme/theme';
import { followPointer } from '../../../../shell/ui/pointer';
import { useSize } from '../../../../shell/ui/size';
import { click, grab, pressToJoin, type Surface } from '../building/gestures';
import { showMenuUnder } from '../building/picture-menu';
import { useBuilding } from '../building/store';
import type { Handle } from '../controls/drag';
import { dragGrip } from '../controls/grip-drag';
import { groundRadius, levelRings } from '../model/level-rings';
import { GRIP_HINTS, type Grip, gripPoint } from '../model/occluder-grips';
import { usePreview, useViewpoint, useVisibility } from '../model/store';
import { useFlatFrame } from './flat-frame';
import { FlatObjects } from './flat-objects';

interface GroundMapProps {
  scene: SceneLayout;
  world: WorldView;
  /** An `inset` shows only the observer's surroundings; the others stand in for the 3D picture. */
  extent: 'inset' | 'site' | 'overview';
}

const FLAT_GRIPS: Grip[] = ['width', 'depth', 'turn'];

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
  const near = useFlatFrame(scene, extent === 'site');
  const [[middleX, middleZ], reach] = near ? [near.middle, near.reach] : [scene.site.centre, 1.08 * surroundings];
  const occluder = extent === 'inset' ? undefined : scene.occluders[chosen ?? -1];
  const metresPerPixel = (2 * reach) / pixels;
  const inMap = (metres: number, middle: number): number =>
    middle + Math.max(-0.96 * reach, Math.min(0.96 * reach, metres - middle));

  const surface: Surface = { locate, handleUnder };

  function locate({ clientX, clientY }: MouseEvent): GroundPoint | undefined {
    const toMap = svg.current?.getScreenCTM()?.inverse();
    const point = toMap && new DOMPoint(clientX, clientY).matrixTransform(toMap);
    return point && [point.x, point.y];
  }

  function press({ nativeEvent: event }: PointerEvent): void {
    const [handle, tool] = [handleUnder(event), extent === 'inset' ? undefined : useBuilding.getState().tool];
    if (event.button === 2 && extent !== 'inset') followPointer(event, { end: () => showMenuUnder(event, surface) });
    if (event.button !== 0 || (tool === 'join' && pressToJoin(event, surface))) return;
    if (handle && !tool) grab(handle, event, surface);
    else if (extent !== 'inset') followPointer(event, { end: (hasMoved) => hasMoved || click(event, surface) });
  }

  function pressGrip(grip: Grip, event: PointerEvent): void {
    event.stopPropagation();
    dragGrip(grip, event.nativeEvent, (moved) => {
      const point = locate(moved);
      return point && [point[0], 0, point[1]];
    });
  }

  return (
    <svg
      ref={svg}
      className="preview-map"
      viewBox={`${middleX - reach} ${middleZ - reach} ${2 * reach} ${2 * reach}`}
      fontSize={11 * metresPerPixel}
      role="img"
      aria-label="Map of the site and the observer"
      onPointerDown={press}
    >
      <circle className="site" cx={x} cy={z} r={scene.site.radius} />
      {rings.map(({ level, starts, lasts }) => (
        <g key={level} className="ring" stroke={levelCss(level)}>
          <circle cx={x} cy={z} r={groundRadius(starts, at[1]) ?? 0} />
          <circle cx={x} cy={z} r={groundRadius(lasts, at[1]) ?? 0} strokeDasharray="2 3" />
        </g>
      ))}
      {extent !== 'inset' && <FlatObjects scene={scene} metresPerPixel={metresPerPixel} />}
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
          data-handle="occluder"
          data-index={index}
        />
      ))}
      <g
        className="observer"
        transform={`translate(${inMap(at[0], middleX)} ${inMap(at[2], middleZ)}) scale(${metresPerPixel}) rotate(${(Math.atan2(lookAt[2] - at[2], lookAt[0] - at[0]) * 180) / Math.PI})`}
      >
        <path d="M0 0L26 -16A30 30 0 0 1 26 16Z" />
        <circle r={5} data-handle="observer">
          <title>The observer: drag it</title>
        </circle>
      </g>
      {occluder &&
        FLAT_GRIPS.map((grip) => {
          const [gripX, , gripZ] = gripPoint(occluder, grip, metresPerPixel);
          return (
            <rect
              key={grip}
              className="grip"
              data-grip={grip}
              x={-5}
              y={-5}
              width={10}
              height={10}
              rx={grip === 'turn' ? 5 : 1}
              transform={`translate(${gripX} ${gripZ}) scale(${metresPerPixel})`}
              onPointerDown={(event) => pressGrip(grip, event)}
            >
              <title>{GRIP_HINTS[grip]}</title>
            </rect>
          );
        })}
    </svg>
  );
}

function handleUnder({ target }: MouseEvent): Handle | undefined {
  const { handle: kind, index } =
    (target instanceof Element && target.closest<SVGElement>('[data-handle]')?.dataset) || {};
  if (kind === 'observer') return { kind };
  return kind === 'object' || kind === 'occluder' ? { kind, index: Number(index) } : undefined;
}
