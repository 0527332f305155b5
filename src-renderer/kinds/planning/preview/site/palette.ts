import { levelColour } from '../../../../shell/theme/theme';

/** The colours of the preview, as CSS colours. */
export interface SitePalette {
  sky: string;
  ground: string;
  grid: string;
  site: string;
  road: string;
  arrow: string;
  tie: string;
  occluder: string;
  danger: string;
  accent: string;
  /** Returns the colour of a level, counting from 1. */
  level(number: number): string;
}

const OPEN_SKY = '#c9e0ee';

/** Puts open ground of one colour, under a sky, in the place of the theme's grid. */
export function withGround(palette: SitePalette, ground: string | undefined): SitePalette {
  return ground ? { ...palette, sky: OPEN_SKY, ground, grid: ground, site: ground } : palette;
}

/** Reads the present theme from an element of the preview. */
export function readSitePalette(element: HTMLElement): SitePalette {
  const style = getComputedStyle(element);
  const read = (name: string): string => style.getPropertyValue(`--preview-${name}`).trim();
  return {
    sky: read('sky'),
    ground: read('ground'),
    grid: read('grid'),
    site: read('site'),
    road: read('road'),
    arrow: read('arrow'),
    tie: read('tie'),
    occluder: read('occluder'),
    danger: read('danger'),
    accent: read('accent'),
    level: levelColour,
  };
}
