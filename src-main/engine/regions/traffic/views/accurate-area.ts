import type { SnapshotOf } from '../../../base/snapshot-of';
import { bucket } from '../city/disjoint-sets';
import type { Traffic } from '../run/traffic';

/** Keeps the accurate model on the cells in view, and on the junctions at the ends of the roads among them. */
export class AccurateArea {
  /** How many roads with cars were replayed. */
  exposures = 0;
  /** The cells of the accurate model, numbered as `Sight` does. */
  lit = new Set<number>();
  /** The cells in view, in the order in which they were found. */
  private seen: number[] = [];
  /** The junctions that are accurate but out of view. */
  private unseen: number[] = [];

  constructor(
    private readonly traffic: Traffic,
    saved?: SnapshotOf<AccurateArea>,
  ) {
    if (!saved) return;
    this.exposures = saved.exposures;
    this.lit = new Set(saved.lit);
    this.seen = saved.seen;
    this.unseen = saved.unseen;
  }

  snapshot() {
    const { exposures, lit, seen, unseen } = this;
    return { exposures, lit: [...lit], seen, unseen };
  }

  /** How many cars are in the cells in view. */
  get carsInView(): number {
    const { fleet, streets } = this.traffic;
    let cars = fleet.count;
    for (const junction of this.unseen) if (streets.crosser(junction) >= 0) cars--;
    return cars;
  }

  isOn(cells: Int32Array, count: number): boolean {
    const { seen } = this;
    if (count !== seen.length) return false;
    for (let at = 0; at < count; at++) if (seen[at] !== cells[at]) return false;
    return true;
  }

  moveTo(cells: Int32Array, count: number): void {
    const { traffic, lit: before } = this;
    const { map, lanes } = traffic.town;
    const { roadCount, origins } = map;
    this.seen = [];
    this.unseen = [];
    const lit = new Set<number>();
    for (let at = 0; at < count; at++) {
      this.seen.push(cells[at]);
      lit.add(cells[at]);
    }
    for (const road of this.seen) {
      for (let link = 2 * road; road < roadCount && link < 2 * road + 2; link++) {
        if (lit.has(roadCount + origins[link])) continue;
        lit.add(roadCount + origins[link]);
        this.unseen.push(origins[link]);
      }
    }
    this.lit = lit;
    for (const cell of before) {
      if (cell < roadCount && !lit.has(cell)) for (const lane of bucket(lanes.ofRoad, cell)) traffic.hideLane(lane);
    }
    for (const cell of before) if (cell >= roadCount && !lit.has(cell)) traffic.hideJunction(cell - roadCount);
    for (const cell of lit) if (cell >= roadCount && !before.has(cell)) traffic.showJunction(cell - roadCount);
    for (const cell of lit) {
      if (cell >= roadCount || before.has(cell)) continue;
      const cars = traffic.fleet.count;
      for (const lane of bucket(lanes.ofRoad, cell)) traffic.showLane(lane);
      if (traffic.fleet.count > cars) this.exposures++;
    }
  }
}
