import { Random } from '../../../../base/random';
import { endsOf } from '../../model/schema';
import type { Crowd } from '../../run/crowd';
import { amountsOf, combine, forgotten, type Pool, poolOf, type Recall, valuesOf } from './pool';

/** The attributes of several people as those of one. */
export interface Mind {
  readonly speed: Pool;
  readonly resources: readonly Pool[];
  /** The levels of the needs at `pooledAt`, and how much they rise in a second. */
  readonly needs: readonly Pool[];
  readonly rises: readonly number[];
  readonly pooledAt: number;
  readonly recall: Recall;
}

export function poolMinds({ people, model, time }: Crowd, members: readonly number[]): Mind {
  const { aggregation, resources, needs } = model.settings;
  const { operators } = aggregation;
  const levels = (need: number, at: number): number[] => members.map((person) => people.needOf(person, need, at));
  const rise = (person: number, need: number): number =>
    people.needOf(person, need, 1) - people.needOf(person, need, 0);
  return {
    speed: poolOf(
      operators.speed,
      members.map((person) => people.speed[person]),
    ),
    resources: resources.map((_, resource) =>
      poolOf(
        operators.resources,
        members.map((person) => people.resourceOf(person, resource)),
      ),
    ),
    needs: needs.map((_, need) => poolOf(operators.needs, levels(need, time))),
    rises: needs.map((_, need) =>
      combine(
        operators.needs,
        members.map((person) => rise(person, need)),
      ),
    ),
    pooledAt: time,
    recall: 'individuals',
  };
}

export function faded(mind: Mind, recall: Recall): Mind {
  const fade = (pool: Pool): Pool => forgotten(pool, recall);
  return { ...mind, recall, speed: fade(mind.speed), resources: mind.resources.map(fade), needs: mind.needs.map(fade) };
}

/** Gives each member its own attributes again. The caller must set the timers of their needs. */
export function restoreMinds(crowd: Crowd, members: readonly number[], mind: Mind): void {
  const { people, bodies, time } = crowd;
  const count = members.length;
  const random = new Random(crowd.seed, people.id[members[0]], crowd.ticks);
  const [slowest, fastest] = endsOf(crowd.groupOf(members[0]).settings.speed);
  valuesOf(mind.speed, count, random).forEach((speed, index) => {
    const person = members[index];
    people.speed[person] = Math.min(Math.max(speed, slowest), fastest);
    if (people.body[person] >= 0) bodies.speed[people.body[person]] = people.speed[person];
  });
  mind.resources.forEach((pool, resource) => {
    const amounts = amountsOf(pool, count, random);
    for (let index = 0; index < count; index++) people.setResource(members[index], resource, amounts[index]);
  });
  mind.needs.forEach((pool, need) => {
    const levels = valuesOf({ ...pool, value: pool.value + mind.rises[need] * (time - mind.pooledAt) }, count, random);
    for (let index = 0; index < count; index++) people.setNeed(members[index], need, Math.max(levels[index], 0), time);
  });
}
