import type { CellArea, CellGrid } from '../maps/grid';
import type { CrowdTerrain } from '../routes/terrain';
import type { CrowdSettings, GroupSettings, StationSettings } from './schema';

/** Facts as bits, by their index in the model. */
export interface Literals {
  yes: number;
  no: number;
}

export interface NamedArea {
  name: string;
  areas: CellArea[];
}

/** Somewhere to go: one cell of a station, or a destination. */
export interface Target extends NamedArea {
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
  /** This has an entry for each resource. */
  costs: number[];
  pays: number[];
  /** A set of needs, as bits. */
  relieves: number;
  targets: Target[];
}

export interface EntryArea extends NamedArea {
  /** The cells in which a member may start. */
  cells: Int32Array;
  /** For each region of the terrain, the cell nearest to the middle of the area. People plan from there. */
  middles: Map<number, number>;
  /** The middle cell of the area's largest part. */
  middle: number;
}

export interface CrowdGroup {
  index: number;
  settings: GroupSettings;
  terrain: CrowdTerrain;
  from: EntryArea[];
  to: Target[];
  /** The facts that hold at the start, as bits. */
  start: number;
  chances: [bit: number, share: number][];
  goal: Literals;
  /** A set of needs, as bits. */
  needs: number;
  /** This has an entry for each resource. */
  has: [low: number, high: number][];
  /** The index of the group's first person. The others follow it. */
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
  /** The last group, if the map belongs to a planning site. Its `to` are the places, in the order of the settings. */
  guests?: CrowdGroup;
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

export function canReach(terrain: CrowdTerrain, cell: number, { areas }: NamedArea): boolean {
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
