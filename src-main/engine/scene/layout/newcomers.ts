/** Finds spots for the places that a run creates, without moving anything that the scene already has. */

import { cos, sin } from '../../base/maths';
import { callFromText } from '../../pddl/model';
import { createdIn } from '../../project/late-objects';
import type { LateObject, Project } from '../../project/project';
import { boundsOf, distance } from '../arrangement';
import { byFoldedName } from '../interpretation/survey';
import type { GroundPoint, SceneLayout } from '../scene';

/** The four sides come first, so that a place on a board stays on its grid. */
const DIRECTIONS = [0, 90, 180, 270, 45, 135, 225, 315].map((degrees) => (degrees * Math.PI) / 180);

/**
 * A created place stands one path's length from the places that it was joined to, on the side where there is most room.
 * Without such a place it stands at the rim of the site. Later creations never move it.
 */
export class NewcomerSpots {
  private readonly homes: Map<string, GroundPoint>;
  private readonly kinds: Set<string>;
  private readonly stated: Map<string, GroundPoint>;
  private readonly pathMetres: number;
  private readonly known = new WeakMap<LateObject, GroundPoint | undefined>();

  /** `layout` is that of the site before it created anything. */
  constructor(
    private readonly layout: SceneLayout,
    { settings }: Project,
  ) {
    const { objects, paths, unit } = layout;
    const places = objects.filter(({ role }) => role === 'place');
    this.homes = new Map(places.map(({ name, home }) => [name, home]));
    this.kinds = new Set(places.map(({ kind }) => kind));
    this.stated = byFoldedName(settings.scene.positions);
    const lengths = paths.map(([from, to]) => distance(objects[from].home, objects[to].home));
    this.pathMetres = lengths.sort((first, second) => first - second)[lengths.length >> 1] || 3 * unit;
  }

  /** Returns the spot of each place that a run of this layout's problem has created, in the scene's coordinates. */
  of(project: Project): Map<string, GroundPoint> {
    const { domain } = project.levels[project.levels.length - 1];
    const links = new Set(
      domain.predicates.flatMap(({ name, parameters }) =>
        parameters.length === 2 && String(parameters[0].types) === String(parameters[1].types) ? name : [],
      ),
    );
    const spots = new Map<string, GroundPoint>();
    for (const object of createdIn(project)) {
      if (!this.known.has(object)) {
        const facts = (object.birth?.facts ?? []).map(callFromText);
        const joined = new Set(facts.flatMap(({ name, terms }) => (links.has(name) ? terms : [])));
        const near = [...joined].map((other) => spots.get(other) ?? this.homes.get(other)).filter((spot) => !!spot);
        const isPlace = this.kinds.has(object.type) || (near.length > 0 && domain.types.length > 0);
        const stated = this.stated.get(object.name);
        this.known.set(object, stated ?? (isPlace ? this.freeSpot(near, [...spots.values()]) : undefined));
      }
      const spot = this.known.get(object);
      if (spot) spots.set(object.name, spot);
    }
    return spots;
  }

  private freeSpot(near: GroundPoint[], taken: GroundPoint[]): GroundPoint {
    const { pathMetres, layout } = this;
    const [x, z] = near.length > 0 ? boundsOf(near).centre : layout.site.centre;
    const reach = near.length > 0 ? pathMetres : layout.site.radius + pathMetres / 2;
    const candidates = DIRECTIONS.map((angle): GroundPoint => [x + reach * cos(angle), z + reach * sin(angle)]);
    if (near.length > 1) candidates.unshift([x, z]);
    const others = [...this.homes.values(), ...taken].filter((each) => distance(each, [x, z]) < reach + 2 * pathMetres);
    // A spot with nearly a path's length of room is as good as any.
    const roomAt = (spot: GroundPoint): number =>
      others.reduce((least, other) => Math.min(least, distance(other, spot)), 0.9 * pathMetres);
    return candidates.reduce((best, spot) => (roomAt(spot) > roomAt(best) ? spot : best));
  }
}
