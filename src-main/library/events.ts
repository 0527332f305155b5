import type { Turn } from '../engine/worlds/planning/history';
import { failureView } from '../engine/worlds/planning/inspection/turn-views';
import type { SiteRun } from '../engine/worlds/sites/site-run';
import type { SiteEvent } from '../engine/worlds/sites/sites-world';
import { plainTurn } from './turns';
import type { WorldEvent } from './types';

export interface Reporting {
  reportFromLevel: number;
  reportAlibis: number;
}

/** What a game is told of something that has just happened at a site. */
export function eventsOf(event: SiteEvent, { reportFromLevel, reportAlibis }: Reporting): WorldEvent[] {
  const { name: site, world } = event.site;
  const { time } = world.history;
  switch (event.kind) {
    case 'turn': {
      if (event.turn.level < reportFromLevel) return [];
      const { roots } = world.history;
      const withRulesAndFades = roots.slice(roots.lastIndexOf(event.turn));
      return withRulesAndFades.map((entry) => ({ kind: 'turn', site, time, turn: plainTurn(event.site, entry) }));
    }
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

function levelEvents(run: SiteRun, previous: number, waiting: readonly Turn[], alibis: number): WorldEvent[] {
  const { level, failure, ground, history } = run.world;
  const where = { site: run.name, time: history.time };
  const explained = waiting.filter(({ alibi, change }) => alibi && !change);
  const events = explained
    .slice(Math.max(explained.length - alibis, 0))
    .map((turn): WorldEvent => ({ kind: 'alibi', ...where, turn: plainTurn(run, turn) }));
  if (level !== previous) events.push({ kind: 'level', ...where, level, previous });
  if (failure) events.push({ kind: 'failure', ...where, message: failureView(ground, failure).message });
  return events;
}
