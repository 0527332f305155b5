import type { Overlay } from '../../../../src-main/engine/regions/map/views';
import { PAINT_ON_CPU } from '../../../shell/ui/canvas';
import { channelsOf } from './colours';

export type Heat = Extract<Overlay, { form: 'heat' }>;

/**
 * The colours run from the least heat to the most. Their lightness falls evenly, so they can also be read without
 * colour.
 */
export const HEAT_RAMP = ['#f6d746', '#f3902a', '#d9443f', '#8f2368'];

/** Paints a heat map with one pixel for each cell. */
export function heatPicture({ columns, values, max }: Heat): OffscreenCanvas {
  const image = new ImageData(Math.max(1, columns), Math.max(1, Math.floor(values.length / columns)));
  const stops = HEAT_RAMP.map(channelsOf);
  for (let cell = 0; cell < values.length; cell++) {
    const share = Math.min(values[cell] / max, 1);
    if (!(share > 0)) continue;
    const place = share * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    for (let channel = 0; channel < 3; channel++)
      image.data[cell * 4 + channel] =
        stops[stop][channel] + (stops[stop + 1][channel] - stops[stop][channel]) * (place - stop);
    image.data[cell * 4 + 3] = 70 + 150 * Math.sqrt(share);
  }
  return pictureOf(image);
}

export function pictureOf(image: ImageData): OffscreenCanvas {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d', PAINT_ON_CPU)?.putImageData(image, 0, 0);
  return canvas;
}
