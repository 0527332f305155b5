import { Vector3 } from 'three';
import type { SceneFrame, SceneObject } from '../../../../../src-main/engine/scene/scene';
import type { Label } from '../../../../panels/preview/scene/label-layer';
import type { Lens } from '../../../../panels/preview/scene/lens';
import type { ShapePool } from '../meshes/shape-pool';
import type { Figure } from './figure-animator';
import { markPixels } from './level-marks';

/**
 * An object that is narrower than this, in pixels, gets no label. Labels of roles that come earlier here win an
 * overlap.
 */
const SMALLEST_NAMED = { agent: 9, place: 26, region: 40, thing: 19 } as const;
/**
 * Labels need a closer look, by these factors, among more than `agents` agents and on models, which already show what
 * they are.
 */
const CLOSER_LOOK = { agents: 40, agent: 2.4, model: 3 };
/** Of the buildings that are too small for a label, so many of the largest get one even so, from this many pixels. */
const LANDMARKS = { most: 16, pixels: 14 };
/** A flag or amount longer than this, and any but the first, shows only on the hovered or selected object. */
const LONGEST_FLAG = 12;
const ORDER = Object.keys(SMALLEST_NAMED);

export interface Attention {
  selected: number;
  hovered: number;
}

/** Returns labels for the objects that are in the picture and large enough, the most important first. */
export function objectLabels(
  objects: SceneObject[],
  figures: Figure[],
  frame: SceneFrame,
  lens: Lens,
  pool: ShapePool,
  { selected, hovered }: Attention,
  levelOf?: (agent: string) => number,
): Label[] {
  // The gauge of a carried thing, such as a battery, is shown on its carrier.
  const gauges = groupBy(frame.gauges, ({ object }) =>
    objects[frame.holders[object]]?.role === 'agent' ? frame.holders[object] : object,
  );
  const flags = groupBy(frame.flags, ({ object }) => object);
  const amounts = groupBy(frame.amounts, ({ object }) => object);
  const labels: (Label & { rank: number })[] = [];
  const landmarks: (Label & { bulk: number })[] = [];
  const agents = objects.filter(({ role }) => role === 'agent').length;
  const isCrowd = agents > CLOSER_LOOK.agents;
  for (const [at, { name, role, shape, size, color, model }] of objects.entries()) {
    if (role === 'value' || frame.anchors[at] < 0) continue;
    const { position, scale } = figures[at];
    const isAttended = at === selected || at === hovered;
    const pixels = (size * scale) / lens.metresPerPixel(position);
    const reserve =
      role === 'agent' ? (isCrowd ? CLOSER_LOOK.agent : 1) : model || shape === 'tile' ? CLOSER_LOOK.model : 1;
    const isSmall = !isAttended && pixels < SMALLEST_NAMED[role] * reserve;
    if (isSmall && !(role === 'place' && model && shape !== 'tile' && pixels >= LANDMARKS.pixels)) continue;
    const isStacked = !model && (objects[frame.holders[at]]?.role === 'thing' || shape === 'box');
    const point =
      role === 'place' || role === 'region'
        ? lens.towardViewer(position, size * scale * 0.5)
        : new Vector3(
            0,
            size * scale * (isStacked && role === 'thing' ? 0.2 : (model?.height ?? pool.heightOf(shape)) + 0.15),
            0,
          ).add(position);
    const spot = lens.toScreen(point);
    if (!spot.isInside) continue;
    const tallness = Math.max(1, model?.height ?? pool.heightOf(shape));
    const mark = role === 'agent' && levelOf ? markPixels(levelOf(name), pixels * tallness, agents) : 0;
    const label = { key: `object ${name}`, text: name, style: role, x: spot.x, y: spot.y - mark, color };
    if (isSmall) {
      landmarks.push({ ...label, bulk: size * size * (model?.height ?? 0) });
      continue;
    }
    labels.push({
      ...label,
      isSelected: at === selected,
      gauges: gauges.get(at),
      flags: [
        amounts.get(at)?.map(({ name, text }) => ({ object: at, name: `${name} ${text}`, blocks: false })) ?? [],
        flags.get(at) ?? [],
      ].flatMap((words) =>
        words.filter(
          (word, rank) => isAttended || (role !== 'thing' && rank === 0 && word.name.length <= LONGEST_FLAG),
        ),
      ),
      rank: at === selected ? -1 : ORDER.indexOf(role) - (at === hovered ? 0.5 : 0),
    });
  }
  const largest = landmarks.sort((a, b) => b.bulk - a.bulk).slice(0, LANDMARKS.most);
  return [...labels.sort((a, b) => a.rank - b.rank), ...largest];
}

function groupBy<T>(items: T[], keyOf: (item: T) => number): Map<number, T[]> {
  const groups = new Map<number, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}
