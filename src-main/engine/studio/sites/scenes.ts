import { callFromText } from '../../pddl/model';
import { cacheKeyOf, createdIn } from '../../project/late-objects';
import { withProblem } from '../../project/loading/project-problem';
import { withLateObjects } from '../../project/loading/with-late-objects';
import { modelsText } from '../../project/models-text';
import type { Project } from '../../project/project';
import { vocabularyOf } from '../../project/vocabulary';
import type { Point } from '../../regions/observer';
import { SiteRegion } from '../../regions/planning/region/site-region';
import type { SiteState } from '../../regions/planning/site/site-state';
import { distance } from '../../scene/arrangement';
import { layOutCountry, placedPoint, turnOfSite } from '../../scene/country/country';
import { inheritFloorPlan, layOutScene } from '../../scene/layout/layout';
import { NewcomerSpots } from '../../scene/layout/newcomers';
import { createPoser, type Poser } from '../../scene/layout/pose';
import type { Models } from '../../scene/model';
import type { Country, GroundPoint, SceneFrame, SceneLayout } from '../../scene/scene';
import type { World } from '../../world/world';

/** The scene of one site in its own coordinates, and the project that it was read from. */
interface SiteScene {
  project: Project;
  layout: SceneLayout;
}

/** How a project is drawn: one scene, or a country with a scene for each site. */
export class Scenes {
  readonly view: { scene: SceneLayout; country?: Country };
  private readonly posers = new Map<string, Poser>();
  /** The scenes of the sites that have created objects, by the `cacheKeyOf` their projects. */
  private readonly grown = new WeakMap<object, SiteScene>();
  /** The scenes in which a game has moved places, by its coordinates, each with the scene that it was made from. */
  private readonly moved = new WeakMap<object, { from: SiteScene; scene: SiteScene }>();
  private latest: Scenes = this;

  constructor(
    private readonly project: Project,
    private readonly models: Models,
    private readonly sites = scenesOfSites(project, models),
  ) {
    if (!project.settings.sites) {
      this.view = { scene: sites[0].layout };
      return;
    }
    const { sites: listed, roads = [] } = project.geography;
    const plans = listed.map(({ name, position }, index) => ({ name, position, layout: sites[index].layout }));
    const joined = roads.map(({ between: [from, to] }): [string, string] => [listed[from].name, listed[to].name]);
    const country = layOutCountry(project, plans, joined);
    this.view = { scene: country.sites[0].scene, country };
  }

  /** The scenes of an edited project. What the edit has left alone is not laid out again. */
  static after(project: Project, models: Models, earlier: Scenes | undefined): Scenes {
    if (earlier?.models === models && looksAlike(project, earlier.project)) return earlier;
    for (const [index, site] of project.geography.sites.entries()) {
      const before = earlier?.sites[index]?.project;
      if (before) inheritFloorPlan(site.project, before);
    }
    return new Scenes(project, models);
  }

  /**
   * These scenes with the objects that a run has created, and the places that its game has moved. It is the same object
   * for as long as those are the same.
   */
  of({ regions }: World): Scenes {
    const changed = regions.filter(
      (region) => region instanceof SiteRegion && (region.hasOwnProject || region.coordinates.placed.size > 0),
    ) as SiteRegion[];
    if (changed.length === 0) return this;
    const sites = [...this.sites];
    for (const { name, simulation, hasOwnProject, coordinates } of changed) {
      const [index, key] = [this.indexOf(name), cacheKeyOf(simulation.project)];
      if (hasOwnProject) {
        sites[index] = this.grown.get(key) ?? withCreated(sites[index], simulation.project, this.models);
        this.grown.set(key, sites[index]);
      }
      if (coordinates.placed.size > 0) sites[index] = this.withPlaced(sites[index], index, coordinates.placed);
    }
    if (sites.some((site, index) => site !== this.latest.sites[index]))
      this.latest = new Scenes(this.project, this.models, sites);
    return this.latest;
  }

  layoutOf(name: string): SceneLayout {
    const { scene, country } = this.view;
    return country?.sites[this.indexOf(name)].scene ?? scene;
  }

  frameOf(name: string, state: SiteState): SceneFrame {
    const { project } = this.sites[this.indexOf(name)];
    const pose = this.posers.get(name) ?? createPoser(project, this.layoutOf(name));
    this.posers.set(name, pose);
    const snapshot = state.snapshot();
    const { absent } = state;
    return pose(
      absent.size === 0 ? snapshot : { ...snapshot, objects: snapshot.objects.filter(({ name }) => !absent.has(name)) },
    );
  }

  private withPlaced(from: SiteScene, index: number, placed: ReadonlyMap<string, Point>): SiteScene {
    const known = this.moved.get(placed);
    if (known?.from === from) return known.scene;
    // Among several sites, a scene is turned and moved into the world, which is undone here for the game's coordinates.
    const { settings, geography } = this.project;
    const back = { pivot: geography.sites[index].position, turn: -turnOfSite(this.project, index) };
    const local = (point: Point): GroundPoint =>
      settings.sites ? placedPoint(point, back, from.layout.site.centre) : point;
    const spots = new Map(Array.from(placed, ([name, point]) => [name, local(point)]));
    const own = withSpots(from.layout, from.project, spots, this.models);
    const scene = settings.sites ? aboutOldCentre(own, from.layout, spots) : own;
    this.moved.set(placed, { from, scene });
    return scene;
  }

  private indexOf(name: string): number {
    return this.project.geography.sites.findIndex((each) => each.name === name);
  }
}

/** Whether two projects differ only in settings that no scene reads. */
function looksAlike(first: Project, second: Project): boolean {
  const sceneSettings = ({ settings }: Project): string => {
    const { weights, idleWeight, durations, goals, lifetimes, phrases, counters, witnesses, ...others } = settings;
    return JSON.stringify(others);
  };
  return sceneSettings(first) === sceneSettings(second) && modelsText(first) === modelsText(second);
}

function scenesOfSites({ geography, settings }: Project, models: Models): SiteScene[] {
  const scenes = new Map<Project, SiteScene>();
  return geography.sites.map(({ project }) => {
    const scene = scenes.get(project) ?? { project, layout: layOutScene(project, models, settings.sites && []) };
    scenes.set(project, scene);
    return scene;
  });
}

/** Lays a site out as if its problem had the created objects with their first facts. Its own places stay put. */
function withCreated({ project: own, layout: before }: SiteScene, running: Project, models: Models): SiteScene {
  const created = createdIn(running);
  const declaring = withLateObjects(own, created);
  const finest = declaring.levels[declaring.levels.length - 1];
  const first = created.flatMap(({ birth }) => birth?.facts ?? []).map(callFromText);
  const facts = [...finest.problem.facts, ...first.filter((fact) => vocabularyOf(finest).hasBasicFact(fact))];
  const spots = new NewcomerSpots(before, own).of(running);
  const scene = withSpots(before, withProblem(declaring, { ...finest.problem, facts }), spots, models);
  return aboutOldCentre(scene, before, spots);
}

/** Lays a project out with some objects at given spots, and its other places where they were `before`. */
function withSpots(before: SceneLayout, own: Project, spots: Map<string, GroundPoint>, models: Models): SiteScene {
  const places = before.objects.flatMap(({ name, role, home }) => (role === 'place' ? [[name, home] as const] : []));
  const positions = { ...own.settings.scene.positions, ...Object.fromEntries([...places, ...spots]) };
  const settings = { ...own.settings, scene: { ...own.settings.scene, positions } };
  const project = { ...own, settings };
  return { project, layout: layOutScene(project, models, settings.sites && []) };
}

/** Gives a scene the centre and the observer that it had `before`, and widens it to hold the spots. */
function aboutOldCentre(
  { project, layout }: SiteScene,
  before: SceneLayout,
  spots: Map<string, GroundPoint>,
): SiteScene {
  const { centre, radius } = before.site;
  const reach = [...spots.values()].reduce(
    (most, spot) => Math.max(most, distance(spot, centre) + 2 * before.unit),
    radius,
  );
  return { project, layout: { ...layout, site: { ...before.site, radius: reach }, observer: before.observer } };
}
