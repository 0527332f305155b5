import { failureView } from '../engine/regions/planning/inspection/turn-views';
import type { SiteTurn } from '../engine/regions/planning/site/site-turn';
import type { SiteRun } from '../engine/studio/old-sites/site-run';
import type { SiteEvent } from '../engine/studio/old-sites/sites-world';
import { bareTurn, plainTurn } from './turns';
import type { WorldEvent } from './types';

/** What a game is told of something that has just happened at a site. */
export function eventsOf(event: SiteEvent, reportAlibis: number): WorldEvent[] {
  const { name: site, world } = event.site;
  const { time } = world.history;
  switch (event.kind) {
    case 'turn':
      return [event.turn, ...world.history.upkeepOf(event.turn)].map((entry) => ({
        kind: 'turn',
        site,
        time,
        turn: bareTurn(event.site, entry),
      }));
    case 'level':
      return levelEvents(event.site, event.from, event.waiting, reportAlibis);
    case 'departure': {
      const { traveller, site: destination } = event.traveller;
      return [{ kind: 'departure', site, time, traveller: traveller.name, destination: destination.name }];
    }
    case 'arrival':
      return [{ kind: 'arrival', site, time, traveller: event.traveller.traveller.name }];
  }
}

function levelEvents(run: SiteRun, previous: number, waiting: readonly SiteTurn[], alibis: number): WorldEvent[] {
  const { level, failure, history } = run.world;
  const where = { site: run.name, time: history.time };
  const explained = waiting.filter(({ alibi, change }) => alibi && !change);
  const events = explained
    .slice(Math.max(explained.length - alibis, 0))
    .map((turn): WorldEvent => ({ kind: 'alibi', ...where, turn: plainTurn(run, turn) }));
  if (level !== previous) events.push({ kind: 'level', ...where, level, previous });
  if (failure) events.push({ kind: 'failure', ...where, message: failureView(run.world, failure).message });
  return events;
}
