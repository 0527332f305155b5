import type { CallTest } from '../code/actions';
import type { Machine } from '../machine/machine';
import type { ActionStep } from '../model/schema';
import type { MoveRoute } from './map-cache';
import { Plan } from './plan';
import type { Routes } from './routes';

/** Each visit to a place looks through all remaining deeds, so a plan with more than this is not reordered. */
const MOST_DEEDS = 500;

interface Deed {
  step: ActionStep;
  place: number;
}

/** Tells whether two of a plan's routes end at the same place. */
export function walksToAndFro({ legs }: Plan): boolean {
  const ends = legs.map((leg) => leg[leg.length - 1].to).filter((place) => place >= 0);
  return new Set(ends).size < ends.length;
}

/**
 * Reorders a plan so that at each place the agent does all that it can of what the plan has for that place. Returns
 * `undefined` if the result does not meet the aim, or does not walk less.
 */
export function batched(
  machine: Machine,
  applies: readonly CallTest[],
  self: number,
  plan: Plan,
  routes: Routes,
): Plan | undefined {
  const deeds: Deed[] = [];
  let end = routes.placeOf(self);
  for (const step of plan.legs.flat()) {
    if (plan.aim.role.moves.includes(step.schema)) end = step.to;
    else deeds.push({ step, place: end });
  }
  if (plan.isPartial || end < 0 || deeds.length > MOST_DEEDS) return undefined;

  const legs: MoveRoute[] = [];
  const doAllHere = (): boolean => {
    const here = routes.placeOf(self);
    const isDone = ({ step: { schema, objects }, place }: Deed): boolean =>
      place === here && applies[schema.index](self, objects) && machine.tryCall(schema, self, objects);
    const { length } = deeds;
    for (let at = deeds.findIndex(isDone); at >= 0; at = deeds.findIndex(isDone))
      legs.push([deeds.splice(at, 1)[0].step]);
    return deeds.length < length;
  };
  const goTo = (place: number): boolean => {
    const here = routes.placeOf(self);
    const route = here < 0 ? undefined : routes.nearest(here, [place], 1)[0];
    if (route?.length) legs.push(route);
    return route !== undefined && routes.follow(self, route, 0) === route.length;
  };

  const { depth } = machine.trial;
  let isSound = true;
  for (doAllHere(); isSound && deeds.length > 0; ) isSound = goTo(deeds[0].place) && doAllHere();
  isSound &&= plan.aim.holds(self) || (goTo(end) && plan.aim.holds(self));
  machine.trial.undoTo(depth);
  return isSound && legs.flat().length < plan.legs.flat().length ? new Plan(plan.aim, legs, false) : undefined;
}
