/** Paints a map from above, with a pen that draws in metres. `pixel` is the metres that one pixel covers. */
import type { Bodies, Bounds, Look, Scenery, Shapes } from '../../../../src-main/engine/regions/map/views';
import type { BodyColours, Colours } from './colours';
import { heatPicture } from './heat';
import { LAMP_PIXELS, type Mark } from './marks';
import type { GroundPen } from './pan-zoom-canvas';

/** Long paths are slow to fill, so shapes are filled in batches of this many. */
const BATCH = 64;
const SMALLEST_SHAPE_PIXELS = 4;
/** With more bodies than this in view, their dots are drawn smaller. */
const MANY_BODIES = 2500;

export function paintScenery(
  pen: GroundPen,
  { solids, patches }: Scenery,
  { min, max }: Bounds,
  colours: Colours,
  pixel: number,
): void {
  pen.fillStyle = colours.ground;
  pen.fillRect(min[0], min[1], max[0] - min[0], max[1] - min[1]);
  pen.lineWidth = pixel * 0.6;
  for (const { role, shapes } of [...patches, ...solids]) {
    pen.fillStyle = role === 'building' ? colours.block : colours[role];
    pen.strokeStyle = pen.fillStyle;
    // The stroke closes the seams between shapes that touch.
    trace(pen, shapes, () => {
      pen.fill();
      if (shapes.starts.length < 5000) pen.stroke();
    });
  }
}

export function paintMarks(pen: GroundPen, marks: Mark[], pixel: number): void {
  pen.lineJoin = 'round';
  for (const mark of marks) {
    if (mark.form === 'heat') {
      const picture = heatPicture(mark);
      pen.globalAlpha = 1;
      pen.drawImage(picture, ...mark.origin, picture.width * mark.cellSize, picture.height * mark.cellSize);
      continue;
    }
    Object.assign(pen, { fillStyle: mark.colour, strokeStyle: mark.colour, globalAlpha: mark.alpha });
    const isOutline = mark.form === 'lines' || mark.form === 'rings';
    if (isOutline) pen.lineWidth = mark.pixels * pixel;
    const finish = (): void => (isOutline ? pen.stroke() : pen.fill());
    if ('shapes' in mark) trace(pen, mark.shapes, finish);
    else
      for (let at = 0; at < mark.circles.length; at += 3) {
        const least = mark.form === 'dots' && mark.height !== undefined ? LAMP_PIXELS * pixel : 0;
        const [x, y, radius] = [mark.circles[at], mark.circles[at + 1], Math.max(mark.circles[at + 2], least)];
        if (radius < pixel && mark.form === 'dots')
          pen.fillRect(x - pixel * 0.7, y - pixel * 0.7, pixel * 1.4, pixel * 1.4);
        else {
          pen.beginPath();
          pen.arc(x, y, Math.max(radius, pixel * 1.5), 0, 2 * Math.PI);
          finish();
        }
      }
  }
  pen.globalAlpha = 1;
}

/** Bodies at the finest level are painted on top, and have a larger least size. */
export function paintBodies(
  pen: GroundPen,
  bodies: Bodies,
  looks: Look[],
  levels: number,
  { all, indexOf }: BodyColours,
  pixel: number,
): void {
  const { x, y, heading, look, level } = bodies;
  let colour = -1;
  for (const isFinest of [false, true]) {
    const speck = pixel * (x.length > MANY_BODIES ? 1.3 : 2.6) * (isFinest ? 1.6 : 1);
    for (let body = 0; body < x.length; body++) {
      if ((level[body] === levels) !== isFinest) continue;
      if (colour !== indexOf(bodies, body)) {
        colour = indexOf(bodies, body);
        pen.fillStyle = all[colour];
      }
      const { shape, length, width } = looks[look[body]];
      if (length < SMALLEST_SHAPE_PIXELS * pixel) {
        pen.fillRect(x[body] - speck / 2, y[body] - speck / 2, speck, speck);
        continue;
      }
      pen.beginPath();
      const [cos, sin] = [Math.cos(heading[body]) / 2, Math.sin(heading[body]) / 2];
      if (shape === 'car')
        for (const [ahead, aside] of [
          [-1, -1],
          [0.7, -1],
          [1, -0.5],
          [1, 0.5],
          [0.7, 1],
          [-1, 1],
        ])
          pen.lineTo(
            x[body] + ahead * length * cos - aside * width * sin,
            y[body] + ahead * length * sin + aside * width * cos,
          );
      else {
        pen.arc(x[body], y[body], width / 2, heading[body] + 0.8, heading[body] - 0.8);
        pen.lineTo(x[body] + width * 1.4 * cos, y[body] + width * 1.4 * sin);
      }
      pen.fill();
    }
  }
}

function trace(pen: GroundPen, { points, starts }: Shapes, finish: () => void): void {
  for (let first = 0; first + 1 < starts.length; first += BATCH) {
    pen.beginPath();
    for (let shape = first; shape < Math.min(first + BATCH, starts.length - 1); shape++) {
      pen.moveTo(points[starts[shape] * 2], points[starts[shape] * 2 + 1]);
      for (let at = starts[shape] * 2 + 2; at < starts[shape + 1] * 2; at += 2) pen.lineTo(points[at], points[at + 1]);
    }
    finish();
  }
}
