import { Color, Group, Mesh, MeshBasicMaterial } from 'three';
import type { Bounds, Scenery, Shapes } from '../../../src-main/engine/worlds/spatial/views';
import { cornersOf, extentOf } from '../bounds';
import type { Colours } from '../drawing/colours';
import { shapeOf } from '../drawing/marks';
import { Corners } from './triangles';

/** The world is cut into about this many tiles a side, so that those out of view cost nothing. */
const TILES = 8;
const SMALLEST_TILE = 60;
/** Where the light comes from, along the ground. */
const SUN = [-0.5, 0.87];

/** The ground and what stands on it. The light is baked into the colours, which is cheap without a GPU. */
export class SceneryMeshes extends Group {
  /** It writes no depth: nothing is below it, and flat shapes on it would flicker from afar. */
  private readonly flat = new MeshBasicMaterial({ vertexColors: true, depthWrite: false, depthTest: false });
  private readonly solid = new MeshBasicMaterial({ vertexColors: true });
  private built?: { scenery: Scenery; colours: Colours };

  arrange(scenery: Scenery, bounds: Bounds, colours: Colours): void {
    if (this.built?.scenery === scenery && this.built.colours === colours) return;
    this.built = { scenery, colours };
    this.empty();
    const ground = new Corners();
    ground.fill(shapeOf(cornersOf(bounds)), 0, 0, new Color(colours.ground));
    this.put([ground], this.flat, -100);
    const tile = Math.max(SMALLEST_TILE, extentOf(bounds) / TILES);
    for (const [order, { role, shapes }] of scenery.patches.entries()) {
      const colour = new Color(colours[role]);
      this.put(
        tiled(shapes, tile, (corners, shape) => corners.fill(shapes, shape, 0, colour)),
        this.flat,
        order - 99,
      );
    }
    for (const { role, height, shapes } of scenery.solids) {
      const colour = new Color(colours[role]);
      const isFlat = height <= 0 || role === 'water';
      const tiles = tiled(shapes, tile, (corners, shape) => {
        if (isFlat) corners.fill(shapes, shape, 0, colour);
        else raise(corners, shapes, shape, height, colour);
      });
      this.put(tiles, isFlat ? this.flat : this.solid, isFlat ? -1 : 0);
    }
  }

  release(): void {
    this.empty();
    this.flat.dispose();
    this.solid.dispose();
  }

  private put(tiles: Corners[], material: MeshBasicMaterial, renderOrder: number): void {
    for (const corners of tiles) this.add(Object.assign(new Mesh(corners.toGeometry(), material), { renderOrder }));
  }

  private empty(): void {
    for (const child of this.children) if (child instanceof Mesh) child.geometry.dispose();
    this.clear();
  }
}

function tiled({ points, starts }: Shapes, tile: number, draw: (corners: Corners, shape: number) => void): Corners[] {
  const tiles = new Map<number, Corners>();
  for (let shape = 0; shape + 1 < starts.length; shape++) {
    const key = Math.floor(points[starts[shape] * 2] / tile) * 4096 + Math.floor(points[starts[shape] * 2 + 1] / tile);
    const corners = tiles.get(key) ?? new Corners();
    tiles.set(key, corners);
    draw(corners, shape);
  }
  return [...tiles.values()];
}

function raise(corners: Corners, shapes: Shapes, shape: number, height: number, roof: Color): void {
  const { points, starts } = shapes;
  const outline: number[][] = [];
  for (let corner = starts[shape]; corner < starts[shape + 1]; corner++)
    outline.push([points[corner * 2], points[corner * 2 + 1]]);
  const after = (index: number): number[] => outline[(index + 1) % outline.length];
  if (outline.reduce((sum, [x, y], index) => sum + x * after(index)[1] - y * after(index)[0], 0) > 0) outline.reverse();
  corners.fill(shapes, shape, height, roof);
  for (const [index, [x, y]] of outline.entries()) {
    const [toX, toY] = after(index);
    const lit = ((y - toY) * SUN[0] + (toX - x) * SUN[1]) / (Math.hypot(toX - x, toY - y) || 1);
    const top = roof.clone().multiplyScalar(0.56 + 0.16 * lit);
    const foot = top.clone().multiplyScalar(0.72);
    corners.add(x, y, 0, foot);
    corners.add(toX, toY, 0, foot);
    corners.add(toX, toY, height, top);
    corners.add(x, y, 0, foot);
    corners.add(toX, toY, height, top);
    corners.add(x, y, height, top);
  }
}
