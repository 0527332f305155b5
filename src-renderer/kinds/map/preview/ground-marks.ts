import {
  CanvasTexture,
  Color,
  DoubleSide,
  Group,
  LinearFilter,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SRGBColorSpace,
} from 'three';
import type { Point } from '../../../../src-main/engine/regions/observer';
import { type Heat, heatPicture } from '../../../panels/map/drawing/heat';
import { LAMP_PIXELS, type Mark } from '../../../panels/map/drawing/marks';
import { Specks } from './specks';
import { Vertices } from './vertices';

/** A mark with more dots than this is drawn with points, which cost less than discs. */
const MOST_DISCS = 300;
const SEE_THROUGH = { vertexColors: true, transparent: true, depthWrite: false };

/** Draws marks, such as paths and overlays, on the ground of the preview. */
export class GroundMarks extends Group {
  readonly specks = new Specks();
  private readonly areas = new Mesh(
    undefined,
    new MeshBasicMaterial({ ...SEE_THROUGH, side: DoubleSide, forceSinglePass: true }),
  );
  private readonly lines = new LineSegments(undefined, new LineBasicMaterial(SEE_THROUGH));
  private readonly blocks = new Mesh(undefined, new MeshBasicMaterial({ vertexColors: true, side: DoubleSide }));
  private readonly heat = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2).translate(0.5, 0, 0.5),
    new MeshBasicMaterial({ transparent: true, depthWrite: false }),
  );

  /** With `onTop`, the marks show through whatever stands in front of them. */
  constructor(onTop: boolean) {
    super();
    for (const [order, part] of [this.heat, this.areas, this.lines, this.specks, this.blocks].entries()) {
      this.add(Object.assign(part, { frustumCulled: false, renderOrder: order + (onTop ? 10 : -10) }));
      Object.assign(part.material, { depthTest: !onTop });
    }
  }

  arrange(marks: Mark[], metresPerPixel: (at: Point) => number): void {
    const [areas, lines, blocks] = [new Vertices(), new Vertices(), new Vertices()];
    const isSpeckled = (mark: Mark): boolean =>
      mark.form === 'dots' && (mark.height !== undefined || mark.circles.length > MOST_DISCS * 3);
    this.specks.begin(
      marks.reduce((sum, mark) => sum + (isSpeckled(mark) && 'circles' in mark ? mark.circles.length / 3 : 0), 0),
    );
    const hasLamps = marks.some((mark) => mark.form === 'dots' && mark.height !== undefined);
    this.specks.leastPixels = hasLamps ? 2 * LAMP_PIXELS : undefined;
    this.showHeat(marks.find((mark) => mark.form === 'heat'));
    for (const mark of marks) {
      if (mark.form === 'heat') continue;
      const colour = new Color(mark.colour);
      const put = (corners: Vertices, ...coordinates: number[]): void => {
        for (let at = 0; at < coordinates.length; at += 2)
          corners.add(coordinates[at], coordinates[at + 1], 0, colour, mark.alpha);
      };
      const stroke = (pixels: number, x: number, y: number, toX: number, toY: number): void => {
        if (pixels <= 1) put(lines, x, y, toX, toY);
        else put(areas, ...ribbon([x, y], [toX, toY], pixels, metresPerPixel));
      };
      if ('shapes' in mark) {
        const { points, starts } = mark.shapes;
        for (let shape = 0; shape + 1 < starts.length; shape++) {
          if (mark.form === 'polygons' && mark.height) blocks.block(mark.shapes, shape, mark.height, colour);
          else if (mark.form === 'polygons') areas.fill(mark.shapes, shape, 0, colour, mark.alpha);
          else
            for (let at = starts[shape] * 2; at + 2 < starts[shape + 1] * 2; at += 2)
              stroke(mark.pixels, points[at], points[at + 1], points[at + 2], points[at + 3]);
        }
        continue;
      }
      const { circles } = mark;
      const height = mark.form === 'dots' ? (mark.height ?? 0) : 0;
      const sides = circles.length > 300 ? 10 : 24;
      for (let at = 0; at < circles.length; at += 3) {
        const [x, y, radius] = [circles[at], circles[at + 1], circles[at + 2]];
        if (isSpeckled(mark)) this.specks.put(x, y, height, radius * 2, colour, mark.alpha);
        else
          eachSide(x, y, Math.max(radius, metresPerPixel([x, y])), sides, (...side) =>
            mark.form === 'rings' ? stroke(mark.pixels, ...side) : put(areas, x, y, ...side),
          );
      }
    }
    for (const [part, corners] of [
      [this.areas, areas],
      [this.lines, lines],
      [this.blocks, blocks],
    ] as const) {
      part.geometry.dispose();
      part.geometry = corners.toGeometry();
      part.visible = corners.positions.length > 0;
    }
  }

  release(): void {
    this.showHeat(undefined);
    this.specks.release();
    for (const { geometry, material } of [this.areas, this.lines, this.blocks, this.heat]) {
      geometry.dispose();
      material.dispose();
    }
  }

  private showHeat(heat: Heat | undefined): void {
    const { material, position, scale } = this.heat;
    material.map?.dispose();
    this.heat.visible = heat !== undefined;
    if (!heat) return;
    const picture = heatPicture(heat);
    material.map = Object.assign(new CanvasTexture(picture), {
      colorSpace: SRGBColorSpace,
      generateMipmaps: false,
      minFilter: LinearFilter,
    });
    position.set(heat.origin[0], 0, heat.origin[1]);
    scale.set(picture.width * heat.cellSize, 1, picture.height * heat.cellSize);
  }
}

type Side = [x: number, y: number, toX: number, toY: number];

function eachSide(x: number, y: number, radius: number, sides: number, visit: (...side: Side) => void): void {
  for (let side = 0; side < sides; side++) {
    const [from, to] = [(side / sides) * 2 * Math.PI, ((side + 1) / sides) * 2 * Math.PI];
    visit(
      x + Math.cos(from) * radius,
      y + Math.sin(from) * radius,
      x + Math.cos(to) * radius,
      y + Math.sin(to) * radius,
    );
  }
}

/** Returns the two triangles of a line that is `pixels` wide on screen at both ends. */
function ribbon(from: Point, to: Point, pixels: number, metresPerPixel: (at: Point) => number): number[] {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const beside = (at: Point, side: number): number[] => {
    const reach = (side * pixels * metresPerPixel(at)) / 2 / length;
    return [at[0] + (from[1] - to[1]) * reach, at[1] + (to[0] - from[0]) * reach];
  };
  const [a, b, c, d] = [beside(from, 1), beside(from, -1), beside(to, -1), beside(to, 1)];
  return [...a, ...b, ...c, ...a, ...c, ...d];
}
