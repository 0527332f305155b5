import { BufferAttribute, BufferGeometry, Color, MathUtils, Triangle, Vector3 } from 'three';
import type { Country, Relief, ScenePoint } from '../../../../../src-main/engine/scene/scene';

/** The land is drawn in square pieces of this many cells a side, so that those out of view cost nothing. */
const PIECE = 17;
const [ROCK, SNOW, HEATH, WOODS, DIRT] = [0x8d8a84, 0xf4f6f8, 0xa9ad62, 0x3f6f3c, 0xd2b98a].map(
  (hex) => new Color(hex),
);
const ROAD_WIDTH = { street: 0.6, road: 0.85 };

/** Builds the land's triangles, each of one colour. A vertex under water keeps its true height. */
export function landPieces(country: Country): BufferGeometry[] {
  const { columns, rows } = country.relief;
  const paint = painter(country);
  const pieces: BufferGeometry[] = [];
  for (let top = 0; top < rows - 1; top += PIECE) {
    for (let left = 0; left < columns - 1; left += PIECE) {
      const faces = new Faces();
      for (let row = top; row < Math.min(top + PIECE, rows - 1); row++) {
        for (let column = left; column < Math.min(left + PIECE, columns - 1); column++) {
          const at = (right: number, down: number): Vector3 => cornerAt(country.relief, column + right, row + down);
          for (const face of [new Triangle(at(0, 0), at(0, 1), at(1, 1)), new Triangle(at(0, 0), at(1, 1), at(1, 0))])
            faces.add(face, paint(face, row * columns + column));
        }
      }
      pieces.push(faces.geometry());
    }
  }
  return pieces;
}

/** Builds the roads between the sites, and the streets within them. */
export function roadGeometry({ roads, sites }: Country): BufferGeometry {
  const faces = new Faces();
  const lay = (line: ScenePoint[], width: number): void => {
    const points = line.map((point) => new Vector3(...point));
    const edges = points.map((point, at) => {
      const along = (points[at + 1] ?? point).clone().sub(points[at - 1] ?? point);
      const aside = new Vector3(along.z, 0, -along.x).setLength(width / 2);
      return [point.clone().sub(aside), point.clone().add(aside)];
    });
    for (const [at, [right, left]] of edges.slice(1).entries()) {
      faces.add(new Triangle(edges[at][0], right, left), DIRT);
      faces.add(new Triangle(edges[at][0], left, edges[at][1]), DIRT);
    }
  };
  for (const { points } of roads) {
    const lifted = points.map(([x, y, z]): ScenePoint => [x, y + Math.min(0.6, Math.abs(y)), z]);
    lay(lifted, sites[0].scene.unit * ROAD_WIDTH.road);
  }
  for (const { paths, objects, unit } of sites.map(({ scene }) => scene)) {
    for (const ends of paths) {
      const line = ends.map((at): ScenePoint => [objects[at].home[0], 0, objects[at].home[1]]);
      lay(line, unit * ROAD_WIDTH.street);
    }
  }
  return faces.geometry();
}

function cornerAt({ corner, cell, columns, heights }: Relief, column: number, row: number): Vector3 {
  return new Vector3(corner[0] + column * cell, heights[row * columns + column], corner[1] + row * cell);
}

/**
 * Colours the land by height as meadow, heath, rock or snow. It is darker under trees, so that distant woods still
 * show.
 */
function painter({ relief, color, scenery }: Country): (face: Triangle, cell: number) => Color {
  const { corner, cell: metres, columns, heights } = relief;
  const highest = heights.reduce((most, height) => Math.max(most, height), 1);
  const cover = new Float32Array(heights.length);
  for (const { at, size } of scenery) {
    const cell = Math.floor((at[2] - corner[1]) / metres) * columns + Math.floor((at[0] - corner[0]) / metres);
    cover[cell] += (size / metres) ** 2;
  }
  const [meadow, result, point] = [new Color(color), new Color(), new Vector3()];
  return (face, cell) => {
    const { x, y, z } = face.getMidpoint(point);
    const chance = MathUtils.euclideanModulo(Math.sin(x * 12.9898 + z * 78.233) * 43_758.5453, 1);
    const height = y / highest + (chance - 0.5) * 0.08;
    const dryness = Math.sin(x / metres / 4.3 + 2 * Math.sin(z / metres / 6.1)) * Math.sin(z / metres / 3.7);
    return result
      .copy(meadow)
      .lerp(HEATH, MathUtils.clamp(0.14 + dryness * 0.2 + height * 1.3, 0, 0.7))
      .lerp(WOODS, Math.min(0.7, cover[cell] * 3))
      .lerp(ROCK, highest > metres ? MathUtils.smoothstep(height, 0.3, 0.5) : 0)
      .lerp(SNOW, highest > metres ? MathUtils.smoothstep(height, 0.6, 0.68) : 0)
      .multiplyScalar(0.965 + chance * 0.07);
  };
}

class Faces {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];

  add({ a, b, c }: Triangle, color: Color): void {
    for (const { x, y, z } of [a, b, c]) {
      this.positions.push(x, y, z);
      this.colors.push(color.r, color.g, color.b);
    }
  }

  geometry(): BufferGeometry {
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array(this.positions), 3))
      .setAttribute('color', new BufferAttribute(new Float32Array(this.colors), 3));
    geometry.computeVertexNormals();
    return geometry;
  }
}
