/**
 * How fast people without bodies get on. The numbers are fitted to the travel times of bodies on the small maps that
 * `npm run bench -- crowd-pace` runs. Densities are people on a square metre, times their bulk.
 */

import { pow, square } from '../../../../base/maths';
import type { CrowdModel } from '../../model/model';
import type { Surroundings } from './floor';
import type { Passage } from './passages';

/** The settings at which a person's bulk is 1, and the speed at which doors were measured. */
const USUAL = { footprint: 0.2, bodyRadius: 0.17, speed: 1.34 };

/** What a unit of density adds to the time for a metre, while there is room to dodge. */
const DODGING = { nobody: 1.01, along: 0.05, against: 0.5, across: 0.3, standing: 0.5 };
/** No lanes form where streams cross, so that costs more as the ground fills, up to these densities. */
const CROSSING = { cost: 3.75, mostPeople: 1.1, mostAcross: 0.6 };
/** From about this density on, more people only go slower, and the flow stays the same. Then the weights of two kinds. */
const CRUSH = { density: 1.13, against: 1.85, standing: 0.5 };

/** The people a second who enter a passage for each metre of its width. A short one lets in more. */
const FLOW = { long: 1.23, short: 0.1, shortByWidth: 0.475 };
/** What others who come the other way add to the time between two who enter, as a multiple of it. */
const OPPOSED = { cost: 2.7, jammed: 1.3, jamSeconds: 60, shortQueue: 2.3, mostBalance: 1.07 };
/** The seconds that one loses by meeting others in a passage of one metre. */
const MEETING = 2.7;

/** Returns for each group how much room its people take, where 1 is the room that they take by default. */
export function bulksOf({ settings: { aggregation, bodyRadius }, groups }: CrowdModel): number[] {
  const bulk = (aggregation.footprint / USUAL.footprint) * pow(bodyRadius / USUAL.bodyRadius, 0.65);
  return groups.map(({ settings }) => bulk * Math.sqrt(Math.min(settings.proxemics, 1)));
}

/** Returns how many times as long a metre takes as on free ground. It is a smooth maximum of dodging and of a crush. */
export function delayAmong({ along, against, across, standing }: Surroundings, bulk: number): number {
  const crossing = DODGING.across + CROSSING.cost * Math.min(bulk * (along + against + across), CROSSING.mostPeople);
  const dodging =
    DODGING.nobody +
    bulk * (DODGING.along * along + DODGING.against * against + DODGING.standing * standing) +
    crossing * Math.min(bulk * across, CROSSING.mostAcross);
  const crush = (bulk * (along + across + CRUSH.against * against + CRUSH.standing * standing)) / CRUSH.density;
  return Math.sqrt(Math.sqrt(square(square(dodging)) + square(square(crush))));
}

/**
 * Returns the seconds from one person to the next at the mouth of a passage. The queues are the seconds that those at
 * this end and at the other will take to go in. Without an `opposingQueue`, nobody comes the other way.
 */
export function headwayAt(passage: Passage, speed: number, bulk: number, queue = 0, opposingQueue?: number): number {
  const { width } = passage;
  const length = Math.max(passage.length, 1);
  const flow = FLOW.long * width + (FLOW.short + FLOW.shortByWidth * width) / length;
  const headway = bulk / (flow * (0.25 + (0.75 * speed) / USUAL.speed));
  if (opposingQueue === undefined) return headway;
  const jam = Math.min((opposingQueue * Math.sqrt(width)) / OPPOSED.jamSeconds, 1);
  const cost = (OPPOSED.cost + (OPPOSED.jammed * jam) / pow(width, 0.2)) / pow(length, 0.065);
  // The longer queue gets more of the passage. The balance is 1 where the two are equal.
  const balance = (2 * (opposingQueue + OPPOSED.shortQueue)) / (opposingQueue + queue + 2 * OPPOSED.shortQueue);
  return headway * (1 + cost * pow(Math.min(balance, OPPOSED.mostBalance), 1.4));
}

export function meetingSeconds({ width }: Passage, bulk: number): number {
  return (MEETING * bulk) / square(width);
}
