import { Refusal } from '../../../base/refusal';
import type { SiteDefinition } from '../../../project/project';
import { foldName } from '../../../project/settings/scene-schema';
import type { Point } from '../../observer';
import { mapsOf } from '../maps/world-maps';
import { requireObject } from '../site/known-objects';
import type { SiteSimulation } from '../site/site-simulation';
import { SiteLayout } from './site-layout';

/** Places by name, each with its world coordinates. */
export type PlacedPoints = readonly (readonly [place: string, x: number, y: number])[];

/**
 * Where the places of one site are, in the world coordinates in which an observer's `at` is given. The site's crowd
 * map comes first, then what the game has set, then the project's `scene.positions`, and then the scene's own layout.
 */
export class PlaceCoordinates {
  /** It changes whenever any coordinates may have changed. */
  revision = 0;
  /** A fork shares this map, so it is replaced and never changed. */
  private given: ReadonlyMap<string, Point> = new Map();

  constructor(
    private site: SiteDefinition,
    private readonly simulation: SiteSimulation,
  ) {}

  /**
   * The coordinates of a place or another object, by its PDDL name. They must not be changed. The first call that needs
   * the scene's own layout works it out, which takes a while in a large town.
   */
  of(place: string): Readonly<Point> | undefined {
    return (
      this.onMap(place) ??
      this.given.get(place) ??
      SiteLayout.of(this.site.project).homeAt(this.site, place, this.simulation.project)
    );
  }

  /** The coordinates that the game has set. It is the same map for as long as those are the same. */
  get placed(): ReadonlyMap<string, Point> {
    return this.given;
  }

  /** Where the site stands. It does for whatever has no coordinates of its own. */
  get centre(): Readonly<Point> {
    return this.site.position;
  }

  /** Moves places. It throws a `Refusal`, and moves none, if the site lacks one of them. */
  set(points: PlacedPoints): void {
    const given = new Map(this.given);
    for (const [place, x, y] of points) {
      const name = foldName(place);
      requireObject(this.simulation.project, name, () => `${this.site.name} has no place "${place}"`);
      if (this.onMap(name))
        throw new Refusal(`"${place}" lies on the crowd map of ${this.site.name}, so it cannot be moved`);
      given.set(name, [x, y]);
    }
    this.given = given;
    this.revision++;
  }

  /** What the game has set, if anything. */
  save(): [place: string, x: number, y: number][] | undefined {
    return this.given.size > 0 ? Array.from(this.given, ([name, [x, y]]) => [name, x, y]) : undefined;
  }

  restore(points: PlacedPoints = []): void {
    this.given = new Map(points.map(([name, x, y]) => [name, [x, y]]));
    this.revision++;
  }

  copyFrom(other: PlaceCoordinates): void {
    this.given = other.given;
    this.revision++;
  }

  /** Goes on under an edited project, whose scene may differ. */
  takeOver(site: SiteDefinition): void {
    this.site = site;
    this.revision++;
  }

  private onMap(place: string): Point | undefined {
    const map = this.site.crowd && mapsOf(this.site.project).crowds.get(this.site.name);
    const at = map?.places.middleOf(place);
    return map && at && [map.origin[0] + at[0], map.origin[1] + at[1]];
  }
}
