import { Hit } from './ray-casts';

const HIDDEN_GREY = 70;

/** Paints a square of hits twice, side by side: the whole site, and the site as it is seen. */
export function paintHits(pictures: HTMLCanvasElement, hits: Uint8Array): void {
  const across = pictures.height;
  const image = new ImageData(across * 2, across);
  const paint = (pixel: number, grey: number): void => image.data.set([grey, grey, grey, 255], pixel * 4);
  for (const [at, hit] of hits.entries()) {
    const pixel = at + Math.floor(at / across) * across;
    paint(pixel, hit === Hit.nothing ? 0 : 255);
    paint(pixel + across, hit === Hit.site ? 255 : hit === Hit.hiddenSite ? HIDDEN_GREY : 0);
  }
  pictures.getContext('2d')?.putImageData(image, 0, 0);
}
