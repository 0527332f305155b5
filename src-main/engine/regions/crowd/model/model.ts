import type { CellArea, CellGrid } from '../maps/grid';
import type { CrowdTerrain } from '../routes/terrain';
import type { CrowdSettings, GroupSettings, StationSettings } from './schema';

/** Facts as bits, by their index in the model. */
export interface Literals {
  yes: number;
  no: number;
}

export interface Spot {
  name: string;
  areas: CellArea[];
}

/** Somewhere to go: one cell of a station, or a destination. */
export interface Target extends Spot {
  index: number;
  station?: Station;
  /** The station's cell, or the first of a destination. */
  cell: number;
}

export interface Station {
  index: number;
  settings: StationSettings;
  requires: Literals;
  gives: Literals;
  /** By resource. */
  costs: number[];
  pays: number[];
  /** Needs as bits. */
  relieves: number;
  targets: Target[];
}

export interface EntryArea extends Spot {
  /** Those where a member may start. */
  cells: Int32Array;
  /** By region of the terrain, the one nearest to their middle, from which people plan. */
  middles: Map<number, number>;
  /** That of the largest part. */
  middle: number;
}

export interface CrowdGroup {
  index: number;
  settings: GroupSettings;
  terrain: CrowdTerrain;
  from: EntryArea[];
  to: Target[];
  /** Facts as bits. */
  start: number;
  chances: [bit: number, share: number][];
  goal: Literals;
  /** Needs as bits. */
  needs: number;
  /** By resource. */
  has: [low: number, high: number][];
  /** Its people are this one and the following. */
  firstPerson: number;
}

/** A crowd project with its names resolved. */
export interface CrowdModel {
  settings: CrowdSettings;
  grid: CellGrid;
  facts: string[];
  stations: Station[];
  /** The cells of all stations, then the destinations. */
  targets: Target[];
  groups: CrowdGroup[];
  /** The most people at once. */
  population: number;
}

export function satisfies(facts: number, { yes, no }: Literals): boolean {
  return (facts & yes) === yes && (facts & no) === 0;
}

/** The items whose bits are set. */
export function chosen<Item>(items: readonly Item[], bits: number): Item[] {
  return items.filter((_, index) => bits & (1 << index));
}

export function canReach(terrain: CrowdTerrain, cell: number, { areas }: Spot): boolean {
  const region = terrain.regionOf(cell);
  return areas.some(([left, top, right, bottom]) => {
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (terrain.regionOf(row * terrain.columns + column) === region) return true;
      }
    }
    return false;
  });
}

export const LEVELS = ['Aggregate', 'Shared mind', 'Individual'];

export const INDIVIDUAL = 3;
