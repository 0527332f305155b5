import { Box3, Color, Group, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import type { Bounds, Scenery, Shapes } from '../../../../src-main/engine/regions/map/views';
import type { Colours, Role } from '../../../panels/map/drawing/colours';
import { shapeOf } from '../../../panels/map/drawing/marks';
import type { Lens } from '../../../panels/preview/scene/lens';
import { cornersOf, extentOf } from '../../../run/map/bounds';
import { frustumOf, pixelsAtOneMetre } from './cameras';
import { Vertices } from './vertices';

/** Scenery is cut into square tiles, and each is built when it first comes into view. */
const TILE = { aSide: 12, leastMetres: 60, mostMetres: 700 };
/** The direction that the light comes from, along the ground. */
const SUN = [-0.5, 0.87];
/** Walls and buildings are lowered to these heights in metres, so that they hide nobody. */
const LOWERED_HEIGHTS: Partial<Record<Role, number>> = { wall: 0.9, building: 3.5 };
/** In a world with more than `count` buildings, they are left out once a pixel covers this many metres. */
const FAR_BUILDINGS = { count: 4000, metresPerPixel: 1.6 };

interface Tile {
  box: Box3;
  build(): Mesh;
  mesh?: Mesh;
  /** The factor by which its height is scaled when it is lowered. */
  cut: number;
  isDetail: boolean;
}

/** The ground and what stands on it. The light is baked into the colours, which is cheap without a GPU. */
export class SceneryMeshes extends Group {
  /** This material writes no depth. Nothing lies below the ground, and flat shapes on it would flicker from afar. */
  private readonly flat = new MeshBasicMaterial({ vertexColors: true, depthWrite: false, depthTest: false });
  private readonly solid = new MeshBasicMaterial({ vertexColors: true });
  /** The `renderOrder` at which something flat lies on the ground, and beneath the roads and the water. */
  orderAboveGround = 0;
  private tiles: Tile[] = [];
  private built?: { scenery: Scenery; colours: Colours };

  arrange(scenery: Scenery, bounds: Bounds, colours: Colours): void {
    if (this.built?.scenery === scenery && this.built.colours === colours) return;
    this.built = { scenery, colours };
    this.empty();
    const side = Math.max(TILE.leastMetres, Math.min(TILE.mostMetres, extentOf(bounds) / TILE.aSide));
    const ground = { role: 'ground', shapes: shapeOf(cornersOf(bounds)), height: 0 } as const;
    const parts = [ground, ...scenery.patches.map((patch) => ({ ...patch, height: 0 })), ...scenery.solids];
    this.orderAboveGround = 0.5 - parts.length;
    const buildings = scenery.solids.filter(({ role }) => role === 'building');
    const isCity = buildings.reduce((sum, { shapes }) => sum + shapes.starts.length, 0) > FAR_BUILDINGS.count;
    for (const [order, { role, shapes, height }] of parts.entries()) {
      const isFlat = height <= 0 || role === 'water';
      const tallest = Math.max(height, ...scenery.solids.map((solid) => (solid.role === role ? solid.height : 0)));
      const cut = isFlat || role === 'ground' ? 1 : Math.min(1, (LOWERED_HEIGHTS[role] ?? tallest) / tallest);
      for (const { box, members } of tiled(shapes, side, height)) {
        const build = (): Mesh => {
          const corners = new Vertices();
          for (const shape of members) {
            const colour = new Color(colours[role]);
            if (isFlat) corners.fill(shapes, shape, 0, colour);
            else raise(corners, shapes, shape, height, colour, role === 'wall' ? 0.5 : (shape * 0.618034) % 1);
          }
          const mesh = new Mesh(corners.toGeometry(), isFlat ? this.flat : this.solid);
          return Object.assign(mesh, { renderOrder: isFlat ? order - parts.length : 0, frustumCulled: false });
        };
        this.tiles.push({ box, build, cut, isDetail: isCity && role === 'building' });
      }
    }
  }

  showTo(lens: Lens, isCutDown: boolean): void {
    const frustum = frustumOf(lens.camera);
    const isFar = lens.camera.position.y / pixelsAtOneMetre(lens) > FAR_BUILDINGS.metresPerPixel;
    for (const tile of this.tiles) {
      const visible = !(isFar && tile.isDetail) && frustum.intersectsBox(tile.box);
      if (visible && !tile.mesh) {
        tile.mesh = tile.build();
        this.add(tile.mesh);
      }
      if (tile.mesh) Object.assign(tile.mesh, { visible }).scale.setY(isCutDown ? tile.cut : 1);
    }
  }

  release(): void {
    this.empty();
    this.flat.dispose();
    this.solid.dispose();
  }

  private empty(): void {
    for (const { mesh } of this.tiles) mesh?.geometry.dispose();
    this.tiles = [];
    this.clear();
  }
}

function tiled({ points, starts }: Shapes, side: number, height: number): { box: Box3; members: number[] }[] {
  const tiles = new Map<number, { box: Box3; members: number[] }>();
  const corner = new Vector3();
  for (let shape = 0; shape + 1 < starts.length; shape++) {
    const key = Math.floor(points[starts[shape] * 2] / side) * 4096 + Math.floor(points[starts[shape] * 2 + 1] / side);
    const tile = tiles.get(key) ?? { box: new Box3(), members: [] };
    tiles.set(key, tile);
    tile.members.push(shape);
    for (let at = starts[shape] * 2; at < starts[shape + 1] * 2; at += 2)
      tile.box.expandByPoint(corner.set(points[at], 0, points[at + 1]));
    tile.box.max.y = height;
  }
  return [...tiles.values()];
}

/**
 * Extrudes a shape to a height. `variety`, from 0 to 1, varies the colour of roofs. Walls do not vary, so that
 * overlapping ones look like one wall.
 */
function raise(corners: Vertices, shapes: Shapes, shape: number, height: number, colour: Color, variety: number): void {
  const { points, starts } = shapes;
  const outline: number[][] = [];
  for (let corner = starts[shape]; corner < starts[shape + 1]; corner++)
    outline.push([points[corner * 2], points[corner * 2 + 1]]);
  const after = (index: number): number[] => outline[(index + 1) % outline.length];
  if (outline.reduce((sum, [x, y], index) => sum + x * after(index)[1] - y * after(index)[0], 0) > 0) outline.reverse();
  corners.fill(shapes, shape, height * (0.99 + 0.01 * variety), colour.clone().multiplyScalar(0.88 + 0.2 * variety));
  for (const [index, [x, y]] of outline.entries()) {
    const [toX, toY] = after(index);
    const lit = ((y - toY) * SUN[0] + (toX - x) * SUN[1]) / (Math.hypot(toX - x, toY - y) || 1);
    const foot = colour.clone().multiplyScalar(0.55 + 0.17 * lit);
    const top = foot.clone().multiplyScalar(1 + Math.min(height / 100, 0.4));
    corners.add(x, y, 0, foot);
    corners.add(toX, toY, 0, foot);
    corners.add(toX, toY, height, top);
    corners.add(x, y, 0, foot);
    corners.add(toX, toY, height, top);
    corners.add(x, y, height, top);
  }
}
