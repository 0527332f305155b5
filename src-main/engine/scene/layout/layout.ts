import { atan2 } from '../../base/maths';
import { cacheKeyOf } from '../../project/late-objects';
import type { Project } from '../../project/project';
import { boundsOf, distance, reachFrom } from '../arrangement';
import { HOLDING_KINDS, type Holding, holdingsOf } from '../interpretation/holdings';
import { type Interpretation, interpret, startingFacts } from '../interpretation/interpretation';
import { chooseLooks, modelFor } from '../interpretation/looks';
import { byFoldedName, kindOf } from '../interpretation/survey';
import type { Models } from '../model';
import type { GroundPoint, SceneLayout, SceneObject, ScenePoint, SiteExtent } from '../scene';
import { drawFloorPlan, type FloorPlan } from './floor-plan';
import { plantScenery, sceneryGroundOf } from './scenery';
import { isGround, seatHoldings } from './seating';
import { fitToStatedMap } from './stated-map';

/** A path is this long, unless the site's radius would then leave the range below. */
const PATH_METRES = 9;
const SITE_RADIUS = { least: 12, most: 40 };

/** Widths, as shares of a path's length. */
const ON_PATHS = { place: 0.58, agent: 0.3, thing: 0.12 };
const ON_A_BOARD = { place: 0.94, agent: 0.72, thing: 0.6 };
const WITHOUT_PLACES = { place: 0.58, agent: 0.26, thing: 0.18 };

/** Lays a world out from its PDDL and its `scene` key. The same project always gives the same layout. */
export function layOutScene(
  project: Project,
  models: Models = new Map(),
  ornaments = project.settings.scene.scenery,
): SceneLayout {
  const { scene } = project.settings;
  const interpretation = interpret(project);
  const { roles } = interpretation;
  const holdings = startingHoldings(interpretation);
  const plan = floorPlanOf(project);
  const stated = byFoldedName(scene.positions);
  const { metres, homes } = fitToStatedMap(plan, stated) ?? toMetres(plan, scene.spacing);
  const widths = plan.isBoard ? ON_A_BOARD : hasPlaces(roles) ? ON_PATHS : WITHOUT_PLACES;
  const unit = widths.agent * metres;

  // What the designer moved is applied last, so that moving one object moves no other.
  for (const [name, position] of stated) homes.set(name, position);
  let neighbours: Map<string, string> | undefined;
  const objects = [...chooseLooks(interpretation, scene, plan.isBoard)].map(([name, look]): SceneObject => {
    const role = roles.get(name) ?? 'value';
    const file = modelFor(name, look) ?? '';
    const model = models.get(file);
    const usual = metres * widths[role === 'agent' ? 'agent' : isGround({ role }) ? 'place' : 'thing'];
    const isFacing = model && role === 'place' && look.turn === undefined;
    if (isFacing) neighbours ??= firstNeighbours(plan);
    const turn = ((look.turn ?? 0) * Math.PI) / 180 + (isFacing ? facing(name, neighbours?.get(name), homes) : 0);
    return {
      name,
      kind: kindOf(interpretation.survey, name),
      role: look.hidden ? 'value' : role === 'value' ? 'thing' : role,
      shape: look.shape,
      model: model && role !== 'region' ? { file, height: model.height, turn, animations: look.animations } : undefined,
      color: look.color,
      size: look.size * (model && look.scale ? model.width * look.scale : usual),
      home: homes.get(name) ?? [0, 0],
    };
  });
  const byName = new Map(objects.map((object) => [object.name, object]));
  surroundParts(byName, interpretation.parts, homes);
  const tallest = settleHeld(objects, holdings, homes);
  const site = siteAround(objects, unit, tallest);
  const indices = new Map(objects.map(({ name }, at) => [name, at]));
  const paths = plan.paths.map(([from, to]): [number, number] => [indices.get(from) ?? 0, indices.get(to) ?? 0]);
  const scenery = plantScenery(ornaments, models, site.centre, sceneryGroundOf({ objects, paths, unit }), 0);
  const observer = observerStart(project, site);
  return { objects, site, unit, paths, ground: scene.ground, occluders: scene.occluders, scenery, models, observer };
}

const plans = new WeakMap<object, FloorPlan>();

/** The preview and the run's positions share one plan for each project. */
function floorPlanOf(project: Project, earlier?: FloorPlan): FloorPlan {
  const known = plans.get(cacheKeyOf(project));
  if (known) return known;
  const interpretation = interpret(project);
  const travellers = new Set(project.life.travellers.names);
  const unheld = needingSpots(interpretation, startingHoldings(interpretation)).filter(
    (name) => !travellers.has(name) || !hasPlaces(interpretation.roles),
  );
  const plan = drawFloorPlan(interpretation, unheld, earlier);
  plans.set(cacheKeyOf(project), plan);
  return plan;
}

/** Spares the layout of a project what it has in common with an earlier one. The outcome is the same. */
export function inheritFloorPlan(project: Project, earlier: Project): void {
  floorPlanOf(project, plans.get(cacheKeyOf(earlier)));
}

function startingHoldings(interpretation: Interpretation): Map<string, Holding> {
  return holdingsOf(startingFacts(interpretation, HOLDING_KINDS), interpretation);
}

/** The length of a path in metres, from which the sizes of all bodies follow. A map that has barely begun gets the usual one. */
export function spacingOf(project: Project): number {
  const interpretation = interpret(project);
  const unheld = needingSpots(interpretation, startingHoldings(interpretation));
  const plan = drawFloorPlan(interpretation, unheld, plans.get(cacheKeyOf(project)));
  return project.settings.scene.spacing ?? (plan.spots.size < 3 ? PATH_METRES : toMetres(plan).metres);
}

/** For each place, the other end of its first path. */
function firstNeighbours({ paths }: FloorPlan): Map<string, string> {
  const neighbours = new Map<string, string>();
  for (const [from, to] of paths.toReversed()) neighbours.set(from, to).set(to, from);
  return neighbours;
}

/** Radians by which a place turns to face along its first path, or else the middle of the site. */
function facing(name: string, neighbour: string | undefined, homes: Map<string, GroundPoint>): number {
  const [[x, z], [towardX, towardZ]] = [name, neighbour ?? ''].map((each) => homes.get(each) ?? [0, 0]);
  return atan2(towardX - x, towardZ - z);
}

function hasPlaces(roles: Interpretation['roles']): boolean {
  return [...roles.values()].includes('place');
}

/** What starts with nothing to hold it, and what is stacked where there is no place to put it down. */
function needingSpots({ roles }: Interpretation, holdings: Map<string, Holding>): string[] {
  const canStand = hasPlaces(roles);
  return [...roles]
    .filter(([name, role]) => {
      const holding = holdings.get(name);
      const isHeld = holding && roles.get(holding.holder) !== 'value' && (canStand || holding.how !== 'on');
      return (role === 'agent' || role === 'thing') && !isHeld;
    })
    .map(([name]) => name);
}

function toMetres({ spots }: FloorPlan, spacing?: number): { metres: number; homes: Map<string, GroundPoint> } {
  const points = [...spots.values()];
  const { centre } = boundsOf(points);
  const radius = reachFrom(centre, points) + 0.4;
  const metres = spacing ?? Math.min(SITE_RADIUS.most / radius, Math.max(SITE_RADIUS.least / radius, PATH_METRES));
  return {
    metres,
    homes: new Map([...spots].map(([name, [x, z]]) => [name, [(x - centre[0]) * metres, (z - centre[1]) * metres]])),
  };
}

/** Centres each region on its parts and widens it to hold them. Regions of regions come after theirs. */
function surroundParts(
  byName: Map<string, SceneObject>,
  parts: Map<string, string[]>,
  homes: Map<string, GroundPoint>,
): void {
  for (const [name, own] of parts) {
    const region = byName.get(name);
    const members = own.flatMap((part) => byName.get(part) ?? []);
    if (!region) continue;
    const { centre } = boundsOf(members.map(({ home }) => home));
    region.home = homes.get(name) ?? centre;
    region.size = members.reduce(
      (most, { home, size }) => Math.max(most, 2 * distance(home, centre) + size * 1.2),
      region.size,
    );
  }
}

/**
 * Gives each object without a spot a home where it starts, for the levels that do not say where it is. Returns the
 * greatest height.
 */
function settleHeld(objects: SceneObject[], holdings: Map<string, Holding>, homes: Map<string, GroundPoint>): number {
  const shown = new Map<string, number>();
  for (const [at, { name, role }] of objects.entries()) if (role !== 'value') shown.set(name, at);
  const { anchors, offsets } = seatHoldings(objects, shown, holdings);
  let tallest = 0;
  for (const [name, at] of shown) {
    tallest = Math.max(tallest, offsets[at * 3 + 1]);
    const [x, z] = objects[anchors[at]].home;
    if (!homes.has(name)) objects[at].home = [x + offsets[at * 3], z + offsets[at * 3 + 2]];
  }
  return tallest;
}

function siteAround(objects: SceneObject[], unit: number, tallest: number): SiteExtent {
  const shown = objects.filter(({ role }) => role !== 'value');
  const { centre } = boundsOf(shown.map(({ home }) => home));
  const reach = shown.reduce((most, { home, size }) => Math.max(most, distance(home, centre) + size / 2), 0);
  const radius = Math.max(SITE_RADIUS.least, reach + unit / 2);
  return { centre, radius, height: Math.max(tallest + unit, radius / 8) };
}

export function observerStart(
  { settings, levels }: Project,
  { centre: [x, z], radius }: SiteExtent,
): { at: ScenePoint; lookAt: ScenePoint } {
  // With an errand level each agent is judged by its own distance, so the range counts from the site's rim.
  const away = Math.max(settings.observer.proximityRange * 1.02 + (levels[0].errands ? radius : 0), radius * 2);
  const { at, lookAt } = settings.scene.observer;
  return { at: at ?? [x - away * 0.6, away * 0.28, z - away * 0.75], lookAt: lookAt ?? [x, 0, z] };
}
