import { AVOID, CLEAR, WALL } from './grid';

/** The grey of a clear, a wall and an avoid cell in a picture that is written. */
export const GREYS = [255, 0, 128];

/** Dark is wall, light is clear and what lies between is to be avoided. All run to 255; the paper behind is white. */
export function cellOfColour(red: number, green: number, blue: number, alpha = 255): number {
  const light = 255 - ((255 - (0.299 * red + 0.587 * green + 0.114 * blue)) * alpha) / 255;
  return light < 64 ? WALL : light < 224 ? AVOID : CLEAR;
}
