/** Draws the instances of patterns. The farther the camera is, the fewer are drawn and named. */

import type { GraphView, GroupView } from '../../../../src-main/engine/tools/graph/explorer/views';
import type { Camera } from './camera';
import { COLOURS } from './colours';
import { type Curve, pathOf } from './edges';
import { groupedBy } from './grouping';
import { clamp, type Figure, LINE_HEIGHT, rectangle } from './shapes';
import { hasCards, type Spot } from './states';

/** From afar, a graph with more groups than `few` shows one each of its first `kinds`. */
const FROM_AFAR = { few: 10, kinds: 4 };

/** Otherwise, only one group of each kind is named. */
export function namesEachGroup({ row }: Camera): boolean {
  return row >= LINE_HEIGHT;
}

export function groupsAt({ groups, highlighted }: GraphView, camera: Camera): GroupView[] {
  if (highlighted !== undefined || groups.length <= FROM_AFAR.few || namesEachGroup(camera)) return groups;
  return [...groupedBy(groups, ({ row }) => row).values()].slice(0, FROM_AFAR.kinds).map(([first]) => first);
}

/** A group is a band along its own edges and around its own states, so that it never seems to hold another state. */
export function bandOf(
  { nodes }: GroupView,
  byId: ReadonlyMap<string, Spot>,
  curves: Curve[],
  camera: Camera,
  isHighlighted: boolean,
): Figure[] {
  const members = new Set(nodes);
  const inner = curves.filter(
    ({ link: { source, target } }) => source !== target && members.has(source) && members.has(target),
  );
  const boxes = hasCards(camera) ? nodes.flatMap((id) => byId.get(id)?.box ?? []) : [];
  const outline = [...inner.map(pathOf), ...boxes.map((box) => rectangle(box, 6))].join('');
  if (!outline) return [];
  const width = hasCards(camera) ? 12 : clamp(camera.row * 2, 4, 14);
  return [{ path: outline, stroke: COLOURS.pattern, width, opacity: isHighlighted ? 0.34 : 0.22 }];
}
