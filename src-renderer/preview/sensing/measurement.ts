export type SensingMethod = 'webgpu' | 'webgl2' | 'rays';

/** Pixels, or rays, that show the site. */
export interface Counts {
  /** With the occluders taken away. */
  whole: number;
  /** With them in place. */
  seen: number;
}

export interface Measurement extends Counts {
  method: SensingMethod;
}

export function visibilityOf({ whole, seen }: Counts): number {
  return whole > 0 ? seen / whole : 0;
}
