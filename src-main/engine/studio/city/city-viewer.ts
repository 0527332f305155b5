import { atan2, log2 } from '../../base/maths';
import { isWithin } from '../../regions/map/shapes';
import type { Story } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import type { PlanningDefinition } from '../../regions/planning/region/planning-definition';
import { FORGOTTEN } from '../../world/maps/promotions';
import type { SiteCrowd } from '../../world/maps/site-crowd';
import type { Waypoint } from '../../world/maps/trail';
import { figureOf, pathOf } from '../../world/maps/views';
import type { World } from '../../world/world';
import type { TurnPlayhead } from '../sites/turn-playhead';
import { boundsOf, overlap } from './bounds';
import { cityFrame, type NamedBody } from './frame';
import { PastPeople, peopleNow } from './named-people';
import { citySetup, jointLevel } from './setup';
import type { Acquaintance, CityRequest, CitySetup, CityView, Stand } from './views';

/** Makes the views of the maps of one project's runs. Looking changes nothing about them. */
export class CityViewer {
  readonly setup: CitySetup;
  private readonly past = new PastPeople();
  /** The selected agent's path, which is worked out once a world second. */
  private traced: { crowd: SiteCrowd; key: string; path: Waypoint[] } | undefined;

  constructor(readonly definition: PlanningDefinition) {
    this.setup = citySetup(definition);
  }

  view(playhead: TurnPlayhead, wanted: CityRequest): CityView {
    const { setup } = this;
    const { world, isPast } = playhead;
    const time = isPast ? playhead.time : world.time;
    const { observer, stand } = this.observer(playhead, time);
    const areas = [
      wanted.bounds,
      stand && wanted.around !== undefined ? boundsOf([stand.at], wanted.around) : undefined,
    ];
    const corners = areas.flatMap((area) => (area ? [area.min, area.max] : []));
    const request = { ...wanted, bounds: corners.length > 0 ? boundsOf(corners) : undefined };
    const people = this.people(playhead, request);
    const under = stand && setup.maps.find(({ bounds, site }) => site !== undefined && isWithin(bounds, ...stand.at));
    const { sight } = under ?? setup.maps[setup.maps.length - 1];
    return {
      time,
      isPast,
      observer,
      viewpoint: stand && { ...stand, ...sight },
      site: under?.site,
      frame: cityFrame(setup, request, people, time, isPast ? undefined : world),
      census: this.census(world),
      story: request.body && this.story(world, request.body),
      agent: request.agent === undefined ? undefined : this.agent(playhead, request.agent, people),
      acquaintances: [...world.maps.crowds.values()].flatMap(acquaintancesOf),
      reach: world.detail.ceilings.reach,
    };
  }

  /** The named people of the chosen site, and of the sites that may have some within the bounds. */
  private people({ world, sites, site: chosen, isPast, time }: TurnPlayhead, { bounds }: CityRequest): NamedBody[] {
    const { maps } = this.setup;
    if (!bounds) return [];
    const crowd = world.maps.crowds.get(chosen);
    if (isPast) return crowd ? this.past.at(crowd, this.indexOf(chosen.name), time) : [];
    return sites.flatMap((site) => {
      const map = maps.find((each) => each.site === site.name);
      const isNear = map ? overlap(map.bounds, bounds) : isWithin(bounds, ...site.site.position);
      return isNear || site === chosen ? peopleNow(world, site, this.indexOf(site.name)) : [];
    });
  }

  private indexOf(site: string): number {
    return Math.max(
      this.setup.sites.findIndex(({ name }) => name === site),
      0,
    );
  }

  /** A recording tells the world only once a turn where the walker is, so the window's own word counts. */
  private observer({ world, context }: TurnPlayhead, time: number): { observer: CityView['observer']; stand?: Stand } {
    const isRecording = context.tape?.world === world && context.tape.mode === 'recording';
    const observer = (isRecording && context.observer) || world.detail.observer;
    if (observer === 'path') return { observer, stand: this.standOnPath(time) };
    if (observer === 'away' || !observer.at) return { observer: 'away' };
    return { observer: 'placed', stand: { at: observer.at, heading: observer.heading ?? 0 } };
  }

  /** The world holds each point of the path until the next. The picture glides between them. */
  private standOnPath(time: number): Stand | undefined {
    const { path } = this.definition.project.settings.observer;
    const index = Math.max(
      path.findLastIndex((point) => point.time <= time),
      0,
    );
    const [from, to = from] = path.slice(index, index + 2);
    const share = from && to.time > from.time ? Math.max((time - from.time) / (to.time - from.time), 0) : 0;
    const between = (key: 'at' | 'lookAt'): Point | undefined => {
      const [start, end = start] = [from?.[key], to?.[key]];
      return start && end && [start[0] + (end[0] - start[0]) * share, start[2] + (end[2] - start[2]) * share];
    };
    const [at, target] = [between('at'), between('lookAt')];
    return at && { at, heading: target ? (atan2(target[1] - at[1], target[0] - at[0]) * 180) / Math.PI : 0 };
  }

  private census(world: World): number[] {
    const { levels } = this.setup.layout;
    const counts = levels.map(() => 0);
    for (const { region } of world.maps.all)
      for (const [at, count] of region.census().entries())
        counts[jointLevel(at + 1, region.scenario.layout.levels, levels) - 1] += count;
    return counts;
  }

  private story(world: World, { map, id }: NonNullable<CityRequest['body']>): Story | undefined {
    const run = world.maps.all.find((each) => each.map.name === this.setup.maps[map]?.name);
    const story = run?.storyOf(id);
    return run && story && { ...story, at: run.inWorld(story.at), trail: story.trail.map((at) => run.inWorld(at)) };
  }

  private agent({ world, site, isPast }: TurnPlayhead, name: string, people: NamedBody[]): CityView['agent'] {
    const crowd = world.maps.crowds.get(site);
    const index = this.indexOf(site.name);
    const drawn = people.find((each) => each.site === index && each.name === name);
    if (!crowd?.bodies.walkers.has(name)) return drawn && { name, at: drawn.at, isIndoors: false, path: [] };
    const key = `${name} ${Math.floor(world.time)}`;
    if (this.traced?.crowd !== crowd || this.traced.key !== key)
      this.traced = { crowd, key, path: pathOf(crowd, name, 0, world.time).points };
    const figure = isPast ? undefined : figureOf(crowd, name);
    return { name, at: drawn?.at ?? figure?.at, isIndoors: figure?.body === 'indoors', path: this.traced.path };
  }
}

function acquaintancesOf({ site, promotions }: SiteCrowd): Acquaintance[] {
  const { memorySeconds } = site.simulation.project.settings.observer;
  return promotions.walkers.map(({ name: agent, promotion }) => {
    const memory = promotion?.memory ?? 0;
    const halvings = memory > FORGOTTEN ? log2(memory / FORGOTTEN) : 0;
    return { site: site.name, agent, memory, secondsLeft: halvings * memorySeconds };
  });
}
