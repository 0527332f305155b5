/** The calls about those who travel between sites. */

import { factsByText } from '../engine/regions/planning/site/site-state';
import type { Belongings } from '../engine/regions/region';
import type { TravellerState } from '../engine/world/travel/traveller';
import { call, text } from './call';
import { indexOf } from './regions';
import type { Facts, Traveller } from './types';

const traveller = text.describe('The name of one of the travellers in alibi.json.');

export const TRAVEL_CALLS = {
  travellers: call({
    summary: 'Each traveller, with the site that it is at or the journey that it is on.',
    params: {},
    method: { only: 'planning', arguments: {}, returns: 'Traveller[]' },
    run: ({ world }) => world.travel.travellers.map(whereaboutsOf),
  }),
  send: call({
    summary: `Orders a journey. The traveller makes for the exit of its site, and then takes the quickest roads. Sending
      it to where it is calls off its departure. It is refused where no roads lead there.`,
    params: { traveller, to: text.describe('The name of a site.') },
    method: { only: 'planning', arguments: { traveller: 'string', to: 'string' }, returns: 'void' },
    run(driver, { traveller, to }) {
      driver.apply({ kind: 'send', traveller, region: indexOf(driver.world, to) });
    },
  }),
  belongings: call({
    summary: "What a traveller carries: its facts and numbers of the kinds that the project's `travel.carries` lists.",
    params: { traveller },
    method: { only: 'planning', arguments: { traveller: 'string' }, returns: 'Facts' },
    run: (driver, { traveller }): Facts =>
      Object.fromEntries(factsByText(driver.apply({ kind: 'askBelongings', traveller }) as Belongings)),
  }),
};

function whereaboutsOf({ traveller, site, journey, bound, hindrance }: TravellerState): Traveller {
  return {
    name: traveller.name,
    ...(journey
      ? {
          journey: {
            from: journey.from.name,
            to: site.name,
            departs: journey.departs,
            arrives: journey.arrives,
            ...(journey.car && { car: journey.car.id }),
          },
        }
      : { at: site.name }),
    ...(bound && { bound: bound.name }),
    ...(hindrance && { hindrance: hindrance.reason }),
  };
}
