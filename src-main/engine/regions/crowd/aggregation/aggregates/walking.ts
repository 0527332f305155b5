import type { Crowd } from '../../run/crowd';
import { QUEUING, WALKING } from '../../run/people';
import type { Aggregate } from './aggregate';
import type { AggregateRoster } from './roster';
import type { WalkingSpeeds } from './walking-speeds';
import { centreOf } from './whereabouts';

/** The longest and the shortest time between two checks of the way, in seconds. */
const STRIDE = 1;
const SHORT_STRIDE = 0.2;
/** With fewer seconds than these to go, joining others costs more than it saves. */
const WORTH_JOINING = 6;

/** Brings an aggregate's position up to the present. */
export function catchUp(crowd: Crowd, aggregate: Aggregate): void {
  const centre = centreOf(crowd, aggregate);
  const dx = centre[0] - aggregate.x;
  const dy = centre[1] - aggregate.y;
  const metres = Math.sqrt(dx * dx + dy * dy);
  if (metres > 0) {
    aggregate.aheadX = dx / metres;
    aggregate.aheadY = dy / metres;
  }
  aggregate.x = centre[0];
  aggregate.y = centre[1];
  aggregate.movedAt = crowd.time;
}

/**
 * Moves an aggregate without bodies, at the speed that the floor allows. As its front nears the target it dissolves,
 * and its members arrive one by one, so that a station takes as long for it as for that many people.
 */
export function stride(crowd: Crowd, roster: AggregateRoster, paces: WalkingSpeeds, aggregate: Aggregate): void {
  const { navigation, people, time } = crowd;
  catchUp(crowd, aggregate);
  const { x, y, members, size, radius } = aggregate;
  const leader = members[0];
  const pace = paces.paceOf(aggregate);
  aggregate.pace = pace;
  aggregate.dueAt = time + STRIDE;
  aggregate.canJoin = false;
  for (const person of members) crowd.journal.notePoint(person, x, y);
  if (people.activity[leader] !== WALKING) {
    if (people.activity[leader] !== QUEUING && !navigation.isAtStation(leader, x, y))
      aggregate.dueAt = time + SHORT_STRIDE;
    crowd.arrive(leader, x, y);
    return;
  }
  const left = navigation.metresLeft(leader, x, y) - navigation.reachOf(crowd.targetOf(leader)) - radius;
  aggregate.canJoin = left > WORTH_JOINING * aggregate.speed;
  if (size > 1) {
    if (left <= pace * STRIDE) roster.scatter(aggregate);
    else roster.age(aggregate);
  } else if (left > 0 || !crowd.arrive(leader, x, y)) {
    aggregate.dueAt = time + Math.min(Math.max((left - crowd.environment.cellSize / 2) / pace, SHORT_STRIDE), STRIDE);
  }
}
