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

  toGeometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(Float32Array.from(this.positions), 3))
      .setAttribute('color', new BufferAttribute(Float32Array.from(this.colours), 4));
  }
}
