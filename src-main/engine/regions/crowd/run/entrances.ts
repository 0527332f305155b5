import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Point } from '../../observer';
import { columnsOf, setColumns } from '../model/columns';
import type { CrowdGroup, EntryArea, NamedArea } from '../model/model';
import type { CrowdState } from './crowd-state';

const RETRY_SECONDS = 0.25;
const TRIES_WITHIN = 24;
const TRIES_AROUND = 100;
/** The metres left between a newcomer and the next body, while there is room for that. */
const ELBOW_ROOM = 0.15;

/** Lets people in, each group in order: all at the start, or at its rate of flow. */
export class Entrances {
  /** For each group, how many have entered and when the next one may. */
  readonly entered: Float64Array;
  private readonly dueAt: Float64Array;
  /** For each group, how many of the cells around its origins its overflow has reached. */
  private readonly spread: Float64Array;
  /** For each group, the indices of people that a newcomer can take. The one that has been free longest comes first. */
  private readonly free: Int32Array;
  private readonly freed: Float64Array;

  constructor(private readonly crowd: CrowdState) {
    const { groups, population } = crowd.model;
    this.entered = new Float64Array(groups.length);
    this.dueAt = new Float64Array(groups.length);
    this.spread = new Float64Array(groups.length);
    this.free = Int32Array.from({ length: population }, (_, person) => person);
    this.freed = Float64Array.from(groups, ({ settings }) => settings.agents);
  }

  admit(): void {
    const { time } = this.crowd;
    const { model } = this.crowd.environment;
    for (const group of model.groups) {
      if (group === model.guests) continue;
      const { index, settings } = group;
      while (this.dueAt[index] <= time + 1e-9 && this.entered[index] < this.freed[index]) {
        if (!this.enter(group)) this.dueAt[index] = time + RETRY_SECONDS;
        else if (settings.flow) this.dueAt[index] += 1 / settings.flow;
      }
      if (time > 0 || settings.flow || this.entered[index] === settings.agents) continue;
      const fit = `only ${this.entered[index]} of the ${settings.agents} in "${settings.name}" find room at the start`;
      this.crowd.notify({ severity: 'warning', text: `${fit}; the others enter as room is freed.` });
    }
  }

  /** Lets nobody of a group in before a time. */
  holdUntil(group: number, time: number): void {
    this.dueAt[group] = Math.max(this.dueAt[group], time);
  }

  left(person: number, { index, settings, firstPerson }: CrowdGroup): void {
    if (!settings.repeat) return;
    if (this.entered[index] === this.freed[index]) this.dueAt[index] = Math.max(this.dueAt[index], this.crowd.time);
    this.free[firstPerson + (this.freed[index]++ % settings.agents)] = person;
  }

  snapshot() {
    return { columns: columnsOf(this) };
  }

  restore({ columns }: SnapshotOf<Entrances>): void {
    setColumns(this, columns);
  }

  /** Lets in one member of a group. Returns false if there is no room. */
  private enter(group: CrowdGroup): boolean {
    const { crowd } = this;
    const { model, people, seed } = crowd;
    const { index, settings, firstPerson, from } = group;
    const number = this.entered[index];
    const id = firstPerson + (number % settings.agents) + model.population * Math.floor(number / settings.agents);
    const random = new Random(seed, id);
    const room = this.firstWithRoom(group, random.below(from.length), new Random(seed, id, crowd.ticks));
    if (!room) return false;
    const { origin, spot } = room;
    const person = this.free[firstPerson + (this.entered[index]++ % settings.agents)];
    const cell = crowd.environment.cellAt(...spot);
    const region = group.terrain.regionOf(cell);
    const reachable = preferring(
      group.to,
      (target) => crowd.environment.plans.routes.fieldTo(group, target).costs[cell] < Infinity,
    );
    const destinations = preferring(reachable, (target) => !sharesArea(target, origin));
    people.id[person] = id;
    people.base[person] = origin.middles.get(region) ?? origin.middle;
    people.destination[person] = destinations[random.below(destinations.length)].index;
    people.drawTraits(person, group, random, crowd.time);
    crowd.enter(person, spot[0], spot[1]);
    return true;
  }

  /** Somebody whose origin is blocked takes the next one, so that a crush at one door does not hold up the whole group. */
  private firstWithRoom(
    group: CrowdGroup,
    drawn: number,
    random: Random,
  ): { origin: EntryArea; spot: Point } | undefined {
    const { from } = group;
    for (let passed = 0; passed < from.length; passed++) {
      const origin = from[(drawn + passed) % from.length];
      const spot = this.findRoom(group, origin, random);
      if (spot) return { origin, spot };
    }
    return undefined;
  }

  /** Those who all start at once spill out of an origin that is too small. Those who flow in wait for room. */
  private findRoom(group: CrowdGroup, origin: EntryArea, random: Random): Point | undefined {
    const { environment, bodies, ticks } = this.crowd;
    const { terrain } = group;
    const spills = ticks === 0 && !group.settings.flow;
    const isScattered = spills && group.settings.scattered;
    for (let attempt = 0; attempt < TRIES_WITHIN + (spills ? TRIES_AROUND : 0); attempt++) {
      let { cells } = origin;
      let count = cells.length;
      if (attempt >= TRIES_WITHIN && !isScattered) {
        cells = environment.around(group, origin);
        if (attempt >= TRIES_WITHIN + 8) this.spread[group.index] += 1 + this.spread[group.index] / 100;
        count = Math.min(count + this.spread[group.index], cells.length);
      }
      const cell = isScattered ? random.below(terrain.cells.length) : cells[random.below(count)];
      if (isScattered && terrain.regionOf(cell) !== terrain.regionOf(origin.middle)) continue;
      const x = environment.xOf(cell) + (random.next() - 0.5) * environment.cellSize;
      const y = environment.yOf(cell) + (random.next() - 0.5) * environment.cellSize;
      if (environment.motion.isFree(bodies, group.index, x, y, attempt < TRIES_WITHIN / 2 ? ELBOW_ROOM : 0))
        return [x, y];
    }
    return undefined;
  }
}

/** Returns the items that pass a test, or all of them if none does. */
function preferring<Item>(items: Item[], passes: (item: Item) => boolean): Item[] {
  const passed = items.length > 1 ? items.filter(passes) : items;
  return passed.length > 0 ? passed : items;
}

function sharesArea(first: NamedArea, second: NamedArea): boolean {
  return first.areas.some((area) => second.areas.some((other) => area.every((edge, side) => edge === other[side])));
}
