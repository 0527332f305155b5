import { Refusal } from '../../base/refusal';
import { roundedTime } from '../../project/clock';
import type { Point } from '../../regions/observer';
import { SiteRegion } from '../../regions/planning/region/site-region';
import type { Region } from '../../regions/region';
import type { Rides } from '../../regions/traffic/flow/rides';
import { FlowSimulation } from '../../regions/traffic/flow/simulation';
import type { MapRun } from '../maps/map-run';
import { gatePoint } from './gate-point';

/** The cars that travellers take. Each drives from the kerb nearest to one site's gate to that nearest to the other's. */
export class Cars {
  private readonly rides: Rides;

  constructor(private readonly roads: MapRun) {
    const { simulation } = roads.region;
    if (!(simulation instanceof FlowSimulation)) throw new Error('the roads of a planning world take rides');
    this.rides = simulation.rides;
  }

  /** The seconds of a ride on empty roads. It throws a `Refusal` if there is no way. */
  freeSeconds(from: Region, to: Region): number {
    const seconds = this.rides.freeSeconds(...endsOf(from, to));
    if (seconds === undefined) throw new Refusal(`no car can drive from ${from.name} to ${to.name}`);
    return seconds;
  }

  /** Returns the car's number among the bodies of the roads. */
  start(from: Region, to: Region): number {
    return this.rides.start(...endsOf(from, to));
  }

  cancel(car: number): void {
    this.rides.cancel(car);
  }

  /** The rides that have ended since the last call, in world time. */
  takeArrivals(): { car: number; time: number; at: Point }[] {
    return this.rides.takeArrivals().map((each) => ({ ...each, time: roundedTime(each.time + this.roads.epoch) }));
  }

  /** Gives nothing once the car has left the roads. */
  poseOf(car: number): { at: Point; heading: number } | undefined {
    return this.rides.whereIs(car);
  }

  /** Whether a car that set out at a world time can still be there. An edit of the roads starts their traffic again. */
  outlasts(departure: number): boolean {
    return this.roads.epoch === 0 || departure > this.roads.epoch;
  }
}

function endsOf(from: Region, to: Region): [Point, Point] {
  const pointOf = (site: Region, key: 'arrives' | 'leaves'): Point =>
    site instanceof SiteRegion ? [...(gatePoint(site, key) ?? site.site.position)] : [0, 0];
  return [pointOf(from, 'leaves'), pointOf(to, 'arrives')];
}
