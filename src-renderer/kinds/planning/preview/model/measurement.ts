export type SensingMethod = 'webgpu' | 'webgl2' | 'rays' | 'tiles';

/** Pixels, or rays, that show the site. */
export interface Counts {
  /** With the occluders taken away. */
  whole: number;
  /** With them in place. */
  seen: number;
}

export interface Measurement extends Counts {
  method: SensingMethod;
  /** In a country, the counts of each site. The others are of the chosen one. */
  sites?: Counts[];
}

export function visibilityOf({ whole, seen }: Counts): number {
  return whole > 0 ? seen / whole : 0;
}
