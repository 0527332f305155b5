export type SensingMethod = 'webgpu' | 'webgl2' | 'rays' | 'tiles';

/** The numbers of pixels, or rays, that show the site. */
export interface Counts {
  /** The count with the occluders taken away. */
  whole: number;
  /** The count with the occluders in place. */
  seen: number;
}

export interface Measurement extends Counts {
  method: SensingMethod;
  /**
   * In a world of several sites, this holds the counts of each. `whole` and `seen` are then those of the chosen site.
   */
  sites?: Counts[];
}

export function visibilityOf({ whole, seen }: Counts): number {
  return whole > 0 ? seen / whole : 0;
}
