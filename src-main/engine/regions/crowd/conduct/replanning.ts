import type { SnapshotOf } from '../../../base/snapshot-of';
import { type Station, satisfies, type Target } from '../model/model';
import { fallbackNotice, type Itinerary } from '../planning/plan-cache';
import type { Crowd } from '../run/crowd';
import { canUse, quickestCell } from '../run/decisions';
import type { CrowdEnvironment } from '../run/environment';
import type { Breakdowns } from './breakdowns';

/**
 * Plans round closed doors, broken stations and those that a person has given up. Where the goal cannot be reached for
 * now, it plans as if all were open and working, and the person waits at the door or the station.
 */
export class Replanning {
  /** The needs that each person's plan was made for, as bits. */
  private readonly plannedFor: Uint8Array;
  /** The stations that each person has given up, by index. A list is replaced and never changed. */
  private shunned = new Map<number, readonly number[]>();

  /** `open` is the map with all doors open. */
  constructor(
    private readonly crowd: Crowd,
    private readonly open: CrowdEnvironment,
    private readonly breakdowns: Breakdowns,
  ) {
    this.plannedFor = new Uint8Array(crowd.model.population);
  }

  clear(person: number): void {
    this.plannedFor[person] = 0;
    this.shunned.delete(person);
  }

  shun(person: number, { index }: Station): void {
    this.shunned.set(person, [...(this.shunned.get(person) ?? []), index]);
    this.crowd.people.plans[person] = undefined;
  }

  /** Makes a person who has needs plan again, as one that could not be met may now be. */
  renew(person: number): void {
    if (this.plannedFor[person] !== 0) this.crowd.people.plans[person] = undefined;
  }

  /** Tells the cells from a person to each target, or Infinity where no way is open. */
  distancesFrom(person: number): (target: Target) => number {
    const { crowd } = this;
    const { environment } = crowd;
    const group = crowd.groupOf(person);
    const here = environment.cellAt(...crowd.positionOf(person));
    // Nothing can be reached from within a door that is closing.
    const [{ plans }, walker] =
      environment !== this.open && group.terrain.regionOf(here) === 0
        ? [this.open, crowd.model.groups[group.index]]
        : [environment, group];
    return (target) => plans.routes.fieldTo(walker, target).lengths[here];
  }

  /** The nearest of some targets. If all are shut off, it is the one that is nearest once the doors open. */
  nearestOf(person: number, targets: readonly Target[]): Target {
    const { crowd, open } = this;
    const here = open.cellAt(...crowd.positionOf(person));
    const group = crowd.model.groups[crowd.people.group[person]];
    const measures = [this.distancesFrom(person), (to: Target) => open.plans.routes.fieldTo(group, to).lengths[here]];
    for (const cellsTo of measures) {
      const nearest = targets.reduce((best, each) => (cellsTo(each) < cellsTo(best) ? each : best));
      if (cellsTo(nearest) < Infinity) return nearest;
    }
    return crowd.model.targets[crowd.people.destination[person]];
  }

  /**
   * Gives a person a plan for its goal and some needs, unless it has one that still holds. Returns false if the goal
   * needs a station that the person has given up.
   */
  ensurePlan(person: number, needs: number): boolean {
    const { crowd } = this;
    const { people, model } = crowd;
    const cellsTo = this.distancesFrom(person);
    const rest = people.plans[person]?.slice(people.visited[person]);
    const holds =
      rest?.every((station) => this.usableCells(station, cellsTo).length > 0) &&
      (rest.length === 0 || canUse(crowd, person, rest[0]));
    if (holds && needs === this.plannedFor[person]) return true;
    const shunned = this.shunned.get(person) ?? [];
    const broken = model.stations.filter(({ targets }) => targets.every((each) => this.breakdowns.isBroken(each)));
    let plan = this.itinerary(person, crowd.environment, needs, [...shunned, ...broken.map(({ index }) => index)]);
    if (plan.failure) plan = this.itinerary(person, this.open, 0, shunned);
    if (plan.failure && shunned.length > 0) return false;
    if (plan.failure) crowd.notify(fallbackNotice(crowd.groupOf(person), plan.failure));
    people.plans[person] = plan.stations;
    people.visited[person] = 0;
    this.plannedFor[person] = needs;
    return true;
  }

  /** Moves the station that meets a need to the head of a person's plan, if it can. Returns whether the plan has one. */
  putFirst(person: number, need: number): boolean {
    const { people } = this.crowd;
    const rest = people.plans[person]?.slice(people.visited[person]) ?? [];
    const at = rest.findIndex(({ relieves }) => relieves & (1 << need));
    if (at > 0 && canUse(this.crowd, person, rest[at])) {
      people.plans[person] = [rest[at], ...rest.toSpliced(at, 1)];
      people.visited[person] = 0;
    }
    return at >= 0;
  }

  /** The next stop of a person's plan. A cell that works and can be reached comes before any other. */
  nextStop(person: number): Target {
    const { crowd } = this;
    const { people, model } = crowd;
    const destination = model.targets[people.destination[person]];
    const [station, following] = people.plans[person]?.slice(people.visited[person]) ?? [];
    if (!station) return destination;
    const cellsTo = this.distancesFrom(person);
    const usable = this.usableCells(station, cellsTo);
    const targets = usable.length > 0 ? usable : station.targets;
    const onward = (following?.targets ?? [destination]).filter((target) => cellsTo(target) < Infinity);
    return quickestCell(crowd, person, { ...station, targets }, onward.length > 0 ? onward : targets);
  }

  usableCells({ targets }: Station, cellsTo: (target: Target) => number): Target[] {
    return targets.filter((target) => !this.breakdowns.isBroken(target) && cellsTo(target) < Infinity);
  }

  snapshot() {
    return { plannedFor: this.plannedFor, shunned: [...this.shunned] };
  }

  restore({ plannedFor, shunned }: SnapshotOf<Replanning>): void {
    this.plannedFor.set(plannedFor);
    this.shunned = new Map(shunned);
  }

  private itinerary(
    person: number,
    { model, plans }: CrowdEnvironment,
    needs: number,
    unusable: readonly number[],
  ): Itinerary {
    const { people } = this.crowd;
    const group = model.groups[people.group[person]];
    const facts = people.facts[person];
    if (needs === 0 && satisfies(facts, group.goal)) return { stations: [] };
    // People who are cut off from where they last planned all plan from one cell of their part, and so share plans.
    const region = group.terrain.regionOf(this.open.cellAt(...this.crowd.positionOf(person)));
    const isCutOff = region !== 0 && region !== group.terrain.regionOf(people.base[person]);
    return plans.itineraryFor({
      group,
      cell: isCutOff ? region - 1 : people.base[person],
      destination: model.targets[people.destination[person]],
      facts,
      needs,
      amounts: model.settings.resources.map((_, resource) => people.resourceOf(person, resource)),
      unusable,
    });
  }
}
