/** `tour.ts full|adaptive`: runs each `Leg` that its parent sends, and answers with the `TourResult` so far. */
import { join } from 'node:path';
import { loadProject } from '../../../src-main/engine/project/load';
import type { Turn } from '../../../src-main/engine/worlds/planning/history';
import { advanceOnPath } from '../../../src-main/engine/worlds/sites/on-path';
import { SitesWorld } from '../../../src-main/engine/worlds/sites/sites-world';
import { totalCounters } from '../../../src-main/engine/worlds/sites/totals';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { ROOT } from '../bench';

/** In world hours. A leg from 0 loads the kingdom anew. */
export interface Leg {
  from: number;
  to: number;
  isLast: boolean;
}

export interface TourResult {
  /** CPU seconds of all threads: to read and ground the project, and to run it. */
  loading: number;
  running: number;
  megabytes: number;
  townsAtFinest: number;
  /** Actions at the finest level that were invented as alibis. */
  alibiActions: number;
  contradictions: number;
  anchors: number;
  /** Counted only after the last leg. */
  loaves: number;
  journeys: number;
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function withAlibis(turns: readonly Turn[]): Turn[] {
  return turns.flatMap((turn) => [turn, ...withAlibis(turn.alibi?.turns ?? [])]);
}

function startTour(mode: string): (leg: Leg) => TourResult {
  const started = cpuSeconds();
  const { project } = loadProject(readProjectSource(join(ROOT, 'resources/examples/kingdom')).source);
  const finest = project.levels.length;
  const reached = new Set<string>();
  const tally = { alibiActions: 0, contradictions: 0, journeys: 0 };
  /** The time that these checks take is no part of the run. */
  let auditing = 0;
  const world = new SitesWorld(project, {
    onEvent(event) {
      if (event.kind === 'turn' && event.turn.level === finest) reached.add(event.site.name);
      if (event.kind === 'arrival') tally.journeys++;
      if (event.kind !== 'level') return;
      const auditBegan = cpuSeconds();
      const { failure, ground, history, level } = event.site.world;
      if (failure) tally.contradictions++;
      // Whatever the alibis say of themselves, the states that they led to must agree.
      for (const { coarse, fine, projector } of ground.links.slice(0, level - 1))
        tally.contradictions += projector.contradictions(
          history.stateAt(fine.number),
          history.stateAt(coarse.number),
        ).length;
      for (const turn of withAlibis(event.waiting)) {
        tally.contradictions += turn.alibi?.contradictions.length ?? 0;
        if (turn.level === finest) tally.alibiActions += turn.actions.length;
      }
      auditing += cpuSeconds() - auditBegan;
    },
  });
  if (mode === 'full') for (const site of world.sites) world.pin(site, finest);
  const loaded = cpuSeconds();

  return ({ to, isLast }) => {
    if (mode === 'full') world.advanceTo(to * 3600);
    else advanceOnPath(world, to * 3600);
    return {
      loading: loaded - started,
      running: cpuSeconds() - loaded - auditing,
      megabytes: process.resourceUsage().maxRSS / 1024,
      townsAtFinest: reached.size,
      ...tally,
      anchors: world.sites.reduce((sum, site) => sum + site.world.history.anchors, 0),
      loaves: isLast ? totalCounters(world).get('loaves baked') : Number.NaN,
    };
  };
}

let travel: (leg: Leg) => TourResult;
process.on('message', (leg: Leg) => {
  if (leg.from === 0) travel = startTour(process.argv[2]);
  process.send(travel(leg));
});
