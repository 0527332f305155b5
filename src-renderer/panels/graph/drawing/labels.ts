/** Chooses which dots, groups and edges are labelled, and where. What matters most is placed first. */

import type { GraphMark, GroupView } from '../../../../src-main/engine/tools/graph/explorer/views';
import type { Camera } from './camera';
import type { Caption } from './captions';
import { COLOURS } from './colours';
import { type Curve, pointAlong } from './edges';
import { groupedBy } from './grouping';
import { type Lettering, run } from './lettering';
import { type Box, centreOf, LINE_HEIGHT, type Point, type Size } from './shapes';
import { DOT_RADIUS, isMarked, type Spot } from './states';

const MARKS_BY_RANK: GraphMark[] = ['selected', 'current', 'path', 'match', 'history'];
/** From this pitch on, a label stays within its own column. */
const ROOMY_COLUMN = 84;
const CLEARANCE = DOT_RADIUS + 4;

/** Orders dots for labelling: the marked ones, then one for each action in each column, then the rest from the top. */
export function byImportance(spots: readonly Spot[]): Spot[] {
  const alike = groupedBy(spots, ({ node, caption }) => `${node.column} ${caption.action}`);
  const examples = new Set([...alike.values()].map((all) => all[Math.floor(all.length / 2)]));
  const rankOf = (spot: Spot): number => {
    const mark = MARKS_BY_RANK.findIndex((each) => spot.node.marks.includes(each));
    if (mark >= 0) return mark;
    return MARKS_BY_RANK.length + (isMarked(spot.node) ? 0 : examples.has(spot) ? 1 : 2);
  };
  return spots
    .map((spot) => ({ spot, rank: rankOf(spot) }))
    .sort((one, other) => one.rank - other.rank || one.spot.node.row - other.spot.node.row)
    .map(({ spot }) => spot);
}

/** Returns each dot's distance to its nearest neighbour in its column. */
export function gapsOf(spots: readonly Spot[], camera: Camera): Map<Spot, number> {
  const gaps = new Map<Spot, number>();
  for (const column of groupedBy(spots, ({ node }) => node.column).values()) {
    const rows = column.sort((one, other) => one.node.row - other.node.row).map(({ node }) => node.row);
    for (const [at, spot] of column.entries()) {
      const [above, below] = [rows[at - 1] ?? Number.NEGATIVE_INFINITY, rows[at + 1] ?? Number.POSITIVE_INFINITY];
      gaps.set(spot, Math.min(rows[at] - above, below - rows[at]) * camera.row);
    }
  }
  return gaps;
}

/** Where labels may lie. It covers both the picture and the whole graph, so that panning does not move them. */
export type Bounds = (corner: Point, size: Size) => boolean;

/** A label goes to the right of its dot, or failing that above or below. It takes two lines only if `gap` allows. */
export function labelDot(spot: Spot, gap: number, camera: Camera, lettering: Lettering, fits: Bounds): Box | undefined {
  const { x, y } = centreOf(spot.box);
  const hasRoomAside = gap > LINE_HEIGHT + CLEARANCE;
  // Most dots of a crowd end here, before any of their words are measured.
  const beginning = { x: x + CLEARANCE, y: y - LINE_HEIGHT / 2, width: 1, height: LINE_HEIGHT };
  if (!hasRoomAside && !lettering.isFree(beginning)) return undefined;
  const wordings = spot.caption.wordings.filter(({ length }) => length === 1 || gap >= length * LINE_HEIGHT + 2);
  const shortest = lettering.widthOf(wordings[wordings.length - 1][0]) + CLEARANCE;
  const widest = Math.max(shortest, camera.column >= ROOMY_COLUMN ? camera.column - 2 * CLEARANCE : ROOMY_COLUMN);
  return lettering.place(wordings, (size) => {
    const { width, height } = size;
    if (width > widest) return [];
    const aside = [y - CLEARANCE - height, y + CLEARANCE].flatMap((top) =>
      [x - CLEARANCE, x - width / 2, x + CLEARANCE - width].map((left) => ({ x: left, y: top })),
    );
    const corners = [{ x: x + CLEARANCE, y: y - height / 2 }, ...(gap > height + CLEARANCE ? aside : [])];
    return corners.filter((corner) => fits(corner, size));
  });
}

/** A group's name goes above or below one of its states, an inner one if it can. */
export function labelGroup(group: GroupView, members: Spot[], lettering: Lettering, fits: Bounds): Box | undefined {
  const lineOf = (text: string) => [run(text, COLOURS.pattern, true)];
  const actions = group.name.slice(group.shape.length + 2);
  const wordings = [[lineOf(group.name)], [lineOf(`${group.shape}:`), lineOf(actions)], [lineOf(group.shape)]];
  const inner = members.slice(1, -1).sort((one, other) => one.box.y - other.box.y);
  const anchors = [...inner, members[0], members[members.length - 1]];
  return lettering.place(wordings, (size) =>
    anchors
      .flatMap(({ box }) =>
        [box.y - size.height - 4, box.y + box.height + 4].flatMap((y) =>
          [box.x + CLEARANCE + 4, box.x - size.width - 4].map((x) => ({ x, y })),
        ),
      )
      .filter((corner) => fits(corner, size)),
  );
}

export function labelEdge(curve: Curve, { wordings }: Caption, lettering: Lettering, fits: Bounds): Box | undefined {
  const plain = wordings.map((lines) => lines.map((line) => line.map(({ text }) => run(text, COLOURS.faint))));
  const isLoop = curve.link.source === curve.link.target;
  return lettering.place(plain, (size) =>
    (isLoop ? [0.5] : [0.5, 0.35, 0.65])
      .map((share) => pointAlong(curve, share))
      .map(({ x, y }) => ({ x: isLoop ? x + 2 : x - size.width / 2, y: y - size.height / 2 }))
      .filter((corner) => fits(corner, size)),
  );
}
