/** Places that would be narrower than this, in pixels, are drawn as one tile for each square of about this width. */
const NARROWEST_APART = 4;

export interface Square {
  x: number;
  z: number;
  side: number;
}

/** Gathers the places of one picture that are too small to tell apart, so that a far town costs no more than its pixels. */
export class DistantPlaces {
  private readonly taken = new Set<number>();

  /**
   * Returns the square to draw for a place that is `width` metres and `pixels` wide. It is `own` if the place is large
   * enough to be drawn as itself, and `drawn` if its square has been handed out already.
   */
  squareOf(x: number, z: number, width: number, pixels: number): Square | 'own' | 'drawn' {
    if (pixels >= NARROWEST_APART) return 'own';
    const side = width * 2 ** Math.ceil(Math.log2(NARROWEST_APART / pixels));
    const [column, row] = [Math.floor(x / side), Math.floor(z / side)];
    // A picture has far fewer squares across than these bits can count.
    const key = ((Math.round(Math.log2(side) * 2) & 63) << 24) | ((column & 4095) << 12) | (row & 4095);
    if (this.taken.has(key)) return 'drawn';
    this.taken.add(key);
    return { x: (column + 0.5) * side, z: (row + 0.5) * side, side };
  }
}
