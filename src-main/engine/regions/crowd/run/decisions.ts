import { type Station, satisfies, type Target } from '../model/model';
import { fallbackNotice } from '../planning/plan-cache';
import type { CrowdState } from './crowd-state';

/**
 * Returns where a person goes next: the next station of its plan, or else its exit. It plans again if its needs or
 * means have changed.
 */
export function nextTarget(crowd: CrowdState, person: number): Target {
  const { people, model, time } = crowd;
  const group = crowd.groupOf(person);
  const destination = model.targets[people.destination[person]];
  if (group.settings.mode !== 'planning') return destination;
  const needs = people.pressingNeeds(person, time);
  const due = people.plans[person]?.[people.visited[person]];
  if (!people.plans[person] || needs & ~people.considered[person] || (due && !canUse(crowd, person, due))) {
    const facts = people.facts[person];
    const amounts = model.settings.resources.map((_, resource) => people.resourceOf(person, resource));
    const { stations, failure } =
      needs === 0 && satisfies(facts, group.goal)
        ? { stations: [], failure: undefined }
        : crowd.environment.plans.itineraryFor({
            group,
            cell: people.base[person],
            destination,
            facts,
            needs,
            amounts,
          });
    if (failure) crowd.notify(fallbackNotice(group, failure));
    people.plans[person] = stations;
    people.visited[person] = 0;
  }
  people.considered[person] = needs;
  const plan = people.plans[person];
  const station = plan[people.visited[person]];
  return station
    ? quickestCell(crowd, person, station, plan[people.visited[person] + 1]?.targets ?? [destination])
    : destination;
}

/** Applies a visit, unless the person can no longer pay for it. */
export function useStation(crowd: CrowdState, person: number, target: Target): void {
  const { people, time } = crowd;
  const station = target.station as Station;
  people.base[person] = target.cell;
  if (!canUse(crowd, person, station)) return;
  people.facts[person] = (people.facts[person] & ~station.gives.no) | station.gives.yes;
  for (const [resource, cost] of station.costs.entries()) {
    people.setResource(person, resource, people.resourceOf(person, resource) - cost + station.pays[resource]);
  }
  for (const need of crowd.model.settings.needs.keys()) {
    if (station.relieves & (1 << need)) people.setNeed(person, need, 0, time);
  }
  people.considered[person] &= ~station.relieves;
  people.visited[person]++;
  crowd.service.countUse(target.index, time);
}

export function canUse({ people }: CrowdState, person: number, { requires, costs }: Station): boolean {
  return satisfies(people.facts[person], requires) && costs.every((cost, at) => people.resourceOf(person, at) >= cost);
}

/**
 * Picks the cell of a station that costs the least time, counting the walk there and onward and the wait for others
 * going there.
 */
export function quickestCell(
  crowd: CrowdState,
  person: number,
  { targets, settings }: Station,
  onward: readonly Target[],
): Target {
  if (targets.length === 1) return targets[0];
  const { environment, people, service } = crowd;
  const group = crowd.groupOf(person);
  const here = environment.cellAt(...crowd.positionOf(person));
  const fields = onward.map((next) => environment.plans.routes.fieldTo(group, next).lengths);
  let best = targets[0];
  let least = Infinity;
  for (const target of targets) {
    let after = Infinity;
    for (const lengths of fields) after = Math.min(after, lengths[target.cell]);
    const cells = environment.plans.routes.fieldTo(group, target).lengths[here] + after;
    const wait = Math.floor(service.bound[target.index] / settings.capacity) * settings.seconds;
    const seconds = (cells * environment.cellSize) / people.speed[person] + wait;
    if (seconds >= least) continue;
    best = target;
    least = seconds;
  }
  return best;
}
