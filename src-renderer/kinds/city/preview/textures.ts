import { CanvasTexture, ClampToEdgeWrapping, RepeatWrapping, SRGBColorSpace, type Texture } from 'three';
import { mixed } from '../../../panels/map/drawing/colours';
import type { Mood } from './mood';

const SIDE = 128;

function painted(paint: (fill: (colour: string, ...box: [number, number, number, number]) => void) => void): Texture {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  paint((colour, ...box) => Object.assign(pen, { fillStyle: colour }).fillRect(...box));
  const wrapping = { wrapS: RepeatWrapping, wrapT: RepeatWrapping };
  return Object.assign(new CanvasTexture(canvas), { ...wrapping, colorSpace: SRGBColorSpace, anisotropy: 4 });
}

/** One window with the wall around it. A house's colour multiplies it, and its corner is plain wall. */
export function facadeTexture({ light, window }: Mood): Texture {
  return painted((fill) => {
    fill(mixed(light, '#000000', 0.08), 0, 0, SIDE, SIDE);
    fill(mixed(light, '#000000', 0.32), 26, 30, 76, 60);
    fill(mixed(light, '#ffffff', 0.25), 39, 27, 50, 66);
    fill(mixed(light, '#ffffff', 0.25), 34, 91, 60, 5);
    for (const x of [43, 65]) for (const y of [31, 61]) fill(window, x, y, 20, 28);
  });
}

/** Four rows of four paving stones. */
export function pavingTexture({ light }: Mood): Texture {
  const stone = SIDE / 4;
  return painted((fill) => {
    fill(mixed(light, '#000000', 0.16), 0, 0, SIDE, SIDE);
    for (let row = 0; row < 4; row++)
      for (let column = -1; column < 4; column++) {
        const shade = mixed(light, '#000000', 0.02 * ((((column + 4) % 4) * 3 + row * 2) % 5));
        fill(shade, (column + (row % 2) / 2) * stone, row * stone, stone - 2, stone - 2);
      }
  });
}

/** The sky behind a view at eye level, whose horizon lies a little above the middle. */
export function skyTexture({ zenith, horizon }: Mood): Texture {
  const texture = painted((fill) => {
    for (let row = 0; row < SIDE; row++)
      fill(mixed(zenith, horizon, Math.min(row / (SIDE * 0.38), 1)), 0, row, SIDE, 1);
  });
  return Object.assign(texture, { wrapT: ClampToEdgeWrapping, anisotropy: 1, generateMipmaps: false });
}
