import { BufferAttribute, BufferGeometry, type Color, ShapeUtils, Vector2 } from 'three';
import type { Shapes } from '../../../../src-main/engine/regions/map/views';

/** Collects coloured vertices for a geometry of triangles, lines or points. */
export class Vertices {
  readonly positions: number[] = [];
  private readonly colours: number[] = [];

  /** `x` and `y` are coordinates on the ground. */
  add(x: number, y: number, height: number, { r, g, b }: Color, alpha = 1): void {
    this.positions.push(x, height, y);
    this.colours.push(r, g, b, alpha);
  }

  /** Adds the triangles that fill one of the shapes at a height, facing up. */
  fill({ points, starts }: Shapes, shape: number, height: number, colour: Color, alpha = 1): void {
    const outline: Vector2[] = [];
    for (let corner = starts[shape]; corner < starts[shape + 1]; corner++)
      outline.push(new Vector2(points[corner * 2], points[corner * 2 + 1]));
    if (outline.length < 3) return;
    for (const triangle of ShapeUtils.triangulateShape([...outline], [])) {
      const corners = triangle.map((corner) => outline[corner]);
      if (ShapeUtils.area(corners) > 0) corners.reverse();
      for (const { x, y } of corners) this.add(x, y, height, colour, alpha);
    }
  }

  /** Adds the top and the sides of a block that stands on one of the shapes. Its sides are shaded by their direction. */
  block(shapes: Shapes, shape: number, height: number, colour: Color): void {
    const { points, starts } = shapes;
    this.fill(shapes, shape, height, colour);
    for (let to = starts[shape], from = starts[shape + 1] - 1; to < starts[shape + 1]; from = to++) {
      const across = Math.abs(
        Math.cos(Math.atan2(points[2 * to + 1] - points[2 * from + 1], points[2 * to] - points[2 * from])),
      );
      const shade = colour.clone().multiplyScalar(0.4 + 0.25 * across);
      for (const [corner, up] of [
        [from, 0],
        [to, 0],
        [to, 1],
        [from, 0],
        [to, 1],
        [from, 1],
      ])
        this.add(points[2 * corner], points[2 * corner + 1], up * height, shade);
    }
  }

  toGeometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(Float32Array.from(this.positions), 3))
      .setAttribute('color', new BufferAttribute(Float32Array.from(this.colours), 4));
  }
}
