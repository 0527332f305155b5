import type { ReactNode } from 'react';
import type { SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { shownLevels } from '../../../../run/agent-levels';
import { useWorld } from '../../../../run/store';
import { levelCss } from '../../../../shell/theme/theme';
import { frameToDraw } from '../building/hidden-places';
import { useBuilding } from '../building/store';
import { fits } from '../model/store';
import { footOf, nearerFrame } from '../site/figure-animator';

interface FlatObjectsProps {
  scene: SceneLayout;
  metresPerPixel: number;
}

const LAYERS = ['region', 'place', 'thing', 'agent'];
/**
 * An object is named if its radius has this many pixels for each letter. Smaller ones would cover their neighbours'
 * names.
 */
const RADIUS_PER_LETTER = 1.7;
/** With at most this many places, each is named however small it is. */
const FEW_PLACES = 12;
/** The least radius of an agent or a thing, so that it can be seen and dragged. */
const LEAST_PIXELS = 3;
const MOST_DRAWN = 2000;

/** Draws the site's objects from above, for a machine without WebGL. */
export function FlatObjects({ scene, metresPerPixel }: FlatObjectsProps): ReactNode {
  const posed = useWorld(({ pose }) => (pose && fits(pose, scene) ? nearerFrame(pose) : undefined));
  const selected = useWorld((state) => state.selectedObject);
  const status = useWorld((state) => state.status);
  const levelOf = shownLevels({ ...useWorld.getState(), status });
  useBuilding(({ tool, pull }) => tool !== undefined || pull !== undefined);
  if (!posed) return null;
  const frame = frameToDraw(posed, scene);
  const { objects } = scene;
  const shown = LAYERS.flatMap((layer) =>
    [...objects.keys()].filter((at) => objects[at].role === layer && frame.anchors[at] >= 0),
  );
  const hasFewPlaces = objects.filter(({ role }) => role === 'place').length <= FEW_PLACES;
  const linesOf = (kind: 'path' | 'mark'): string =>
    frame.links
      .filter((link) => link.kind === kind)
      .map((link) => {
        const [from, to] = [link.from, link.to].map((at) => footOf(at, frame, objects));
        const ends = kind === 'path' ? [from, to] : [0.44, 0.56].map((share) => from.clone().lerp(to, share));
        return `M${ends[0].x} ${ends[0].z}L${ends[1].x} ${ends[1].z}`;
      })
      .join('');
  return (
    <g>
      <path className="paths" d={linesOf('path')} />
      <path className="marks" d={linesOf('mark')} />
      {shown.slice(-MOST_DRAWN).map((index) => {
        const { name, role, size, color } = objects[index];
        const { x, z } = footOf(index, frame, objects);
        const radius = Math.max((size * frame.scales[index]) / 2, hasFewPlaces ? LEAST_PIXELS * metresPerPixel : 0);
        const isNamed =
          name === selected ||
          (role === 'place' && hasFewPlaces) ||
          (role !== 'thing' && radius / metresPerPixel >= name.length * RADIUS_PER_LETTER);
        return (
          <g
            key={name}
            className={`body ${role}${name === selected ? ' selected' : ''}`}
            style={{ translate: `${x}px ${z}px` }}
            data-handle="object"
            data-index={index}
          >
            <title>{name}</title>
            {levelOf && role === 'agent' && <circle r={radius * 1.4} fill={levelCss(levelOf(name))} />}
            <circle r={radius} fill={color} />
            {isNamed && (
              <text y={role === 'agent' ? -radius - 3 * metresPerPixel : radius + 11 * metresPerPixel}>{name}</text>
            )}
          </g>
        );
      })}
    </g>
  );
}
