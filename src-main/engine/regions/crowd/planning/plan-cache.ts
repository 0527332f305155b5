import { type Job, throwIfStopped } from '../../../base/job';
import type { Notice } from '../../map/views';
import { AVOID, areaOf, cellText, columnAndRow } from '../maps/grid';
import type { CrowdGroup, CrowdModel, Station, Target } from '../model/model';
import type { RouteMode } from '../model/schema';
import { findPath } from '../routes/astar';
import { Guide, thinned } from '../routes/guide';
import { groupRoadmap } from './roadmap';
import { RouteCache } from './route-cache';
import { type Situation, usualSituation } from './situation';
import { type PlannedLeg, SituationSolver } from './solve-situation';

/** The way of a group in its usual situation. */
export interface GroupRoute {
  /** The mode that is in use after any fallback. */
  mode: RouteMode;
  legs: (PlannedLeg & { waypoints: number[] })[];
  notices: Notice[];
}

export interface Itinerary {
  stations: Station[];
  /** Why the goal was given up. */
  failure?: string;
}

/** The plans of a scenario: one for each group, and one for each other situation that a member has met. */
export class PlanCache {
  readonly routes = new RouteCache();
  private readonly solver: SituationSolver;
  private readonly groupRoutes: GroupRoute[] = [];
  private readonly itineraries = new Map<string, Itinerary>();
  /** The guides of each group, by target. */
  private readonly guides: Guide[][];
  /** For each resource, amounts that differ by less than `unit`, or that are above `plenty`, allow the same plans. */
  private readonly scales: { unit: number; plenty: number }[];

  constructor(private readonly model: CrowdModel) {
    this.solver = new SituationSolver(model, this.routes);
    this.guides = model.groups.map(() => []);
    this.scales = model.settings.resources.map((_, resource) => ({
      unit:
        model.stations.flatMap(({ costs, pays }) => [costs[resource], pays[resource]]).reduce(commonDivisor, 0) || 1,
      plenty: model.stations.reduce((sum, { costs }) => sum + costs[resource], 0),
    }));
  }

  /** Plans for every group that has no plan yet. Throws a `LimitError` if the job is stopped. */
  prepare(job: Job): readonly GroupRoute[] {
    const { groups, stations } = this.model;
    for (const group of groups.slice(this.groupRoutes.length)) {
      job.report({ label: `Planning for ${group.settings.name}`, fraction: group.index / groups.length });
      const visited = group.settings.mode === 'planning' ? stations.flatMap(({ targets }) => targets) : [];
      for (const target of [...group.to, ...visited]) {
        throwIfStopped(job);
        this.routes.fieldTo(group, target);
      }
      this.groupRoutes.push(this.routeOf(group, job));
    }
    return this.groupRoutes;
  }

  guideTo(group: CrowdGroup, target: Target): Guide {
    const guides = this.guides[group.index];
    if (!guides[target.index]) {
      const leg = this.groupRoutes[group.index]?.legs.find((each) => each.target === target);
      guides[target.index] = leg
        ? new Guide(this.routes.fieldTo(group, target), group.settings.freedom, leg.waypoints)
        : this.routes.guideTo(group, target);
    }
    return guides[target.index];
  }

  /** Returns the stations to visit in a situation. Needs that cannot be met are given up before the goal is. */
  itineraryFor(situation: Situation): Itinerary {
    const rounded = this.rounded(situation);
    const itinerary = this.lookUp(rounded);
    if (!itinerary.failure) return itinerary;
    const amounts = situation.amounts.map(Math.floor);
    const isRicher = amounts.some((amount, resource) => amount > this.scales[resource].plenty);
    // A plan may have to visit a station twice, and then cost more than all of them once.
    const exact = isRicher ? this.lookUp({ ...situation, amounts }) : itinerary;
    if (!exact.failure || situation.needs === 0) return exact;
    const fewer = this.model.settings.needs.map((_, need) => 1 << need).filter((bit) => situation.needs & bit);
    const met = fewer.reduce(
      (kept, bit) => (this.lookUp({ ...rounded, needs: kept | bit }).failure ? kept : kept | bit),
      0,
    );
    return this.itineraryFor({ ...situation, needs: met });
  }

  private rounded(situation: Situation): Situation {
    const amounts = this.scales.map(({ unit, plenty }, resource) =>
      Math.min(Math.floor(situation.amounts[resource] / unit) * unit, plenty),
    );
    return { ...situation, amounts };
  }

  private lookUp(situation: Situation): Itinerary {
    const key = keyOf(situation);
    let itinerary = this.itineraries.get(key);
    if (!itinerary) {
      const { legs, reason } = this.solver.solve(situation);
      itinerary = itineraryOf(legs, reason);
      this.itineraries.set(key, itinerary);
    }
    return itinerary;
  }

  private routeOf(group: CrowdGroup, job: Job): GroupRoute {
    const { name, mode, freedom } = group.settings;
    const situation = usualSituation(group);
    const notices: Notice[] = [];
    const route = (used: RouteMode, legs: PlannedLeg[]): GroupRoute => {
      const crossed = legs
        .flatMap(({ cells }) => cells.slice(1, -1))
        .find((cell) => group.terrain.cells[cell] === AVOID);
      if (crossed !== undefined) {
        const text = `"${name}" crosses the avoid cell ${cellText(group.terrain, crossed)}, as no clear way is near.`;
        notices.push({ severity: 'note', text });
      }
      return { mode: used, legs: legs.map((leg) => ({ ...leg, waypoints: thinned(leg.cells, freedom) })), notices };
    };
    if (mode === 'direct') return route('direct', []);
    if (mode === 'planning') {
      const { legs, reason } = this.solver.solve(situation, groupRoadmap(this.model, this.routes, situation), job);
      this.itineraries.set(keyOf(legs ? this.rounded(situation) : situation), itineraryOf(legs, reason));
      if (legs)
        return route(
          'planning',
          legs.map((leg) => ({ ...leg, cells: everyCell(group, leg.cells) })),
        );
      notices.push(fallbackNotice(group, reason));
    }
    const { cell, destination } = situation;
    const path = findPath(group.terrain, cell, destination.areas);
    if (path) return route('astar', [{ cells: path.cells, target: destination }]);
    const text = `"${name}" heads straight for ${destination.name}: A* finds no way there from ${cellText(group.terrain, cell)}.`;
    notices.push({ severity: 'warning', text });
    return route('direct', []);
  }
}

export function fallbackNotice({ settings }: CrowdGroup, reason: string): Notice {
  return { severity: 'warning', text: `"${settings.name}" has no plan and falls back to A*: ${reason}.` };
}

function itineraryOf(legs: PlannedLeg[] = [], failure?: string): Itinerary {
  return { stations: legs.flatMap(({ target }) => target.station ?? []), failure };
}

function keyOf({ group, cell, destination, facts, needs, amounts, unusable = [] }: Situation): string {
  return `${group.index} ${cell} ${destination.index} ${facts} ${needs} ${amounts} ${unusable}`;
}

/** On a large map, one move of a plan goes from stop to stop. */
function everyCell({ terrain }: CrowdGroup, cells: number[]): number[] {
  return cells.flatMap((cell, index) => {
    const last = cells[index - 1];
    const move = terrain.offsets.indexOf(cell - last);
    if (index === 0 || (move >= 0 && terrain.moves[last] & (1 << move))) return [cell];
    return findPath(terrain, last, [areaOf(columnAndRow(terrain, cell))])?.cells.slice(1) ?? [];
  });
}

function commonDivisor(first: number, second: number): number {
  return second === 0 ? first : commonDivisor(second, first % second);
}
