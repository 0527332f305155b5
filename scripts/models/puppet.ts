import type { Piece } from './solids';

/** Pieces that turn together about a pivot. Both are given in the coordinates of the whole model. */
export interface Limb {
  name: string;
  parent?: string;
  pivot: [number, number, number];
  pieces: Piece[];
  /** A prop is shrunk to nothing, except in a motion that `shows` it. */
  isProp?: boolean;
}

/** A loop. Each list holds evenly spaced keys, and goes back to its first. */
export interface Motion {
  seconds: number;
  /** By limb, degrees about the x axis. */
  pitch: Record<string, number[]>;
  /** Metres by which the first limb rises. */
  lift?: number[];
  shows?: string;
}

/** A model that moves. Each limb comes after its parent, and each motion becomes a clip of its name. */
export interface Puppet {
  limbs: Limb[];
  motions: Record<string, Motion>;
}
