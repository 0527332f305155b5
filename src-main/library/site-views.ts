import { callFromText } from '../engine/pddl/model';
import { requireAgent } from '../engine/regions/planning/inspection/query';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import { worldName } from '../engine/studio/old-sites/agents';
import type { SiteRun } from '../engine/studio/old-sites/site-run';
import { forcibleActions } from '../engine/studio/orders';
import { plainAction } from './turns';
import type { Action, Facts, Site } from './types';

export function statusOf({
  name,
  site,
  world,
  wanted,
  observability,
  importance,
  recentImportance,
  cost,
}: SiteRun): Site {
  return {
    name,
    position: [...site.position],
    time: world.history.time,
    level: world.level,
    wanted,
    pinned: world.pinnedLevel !== undefined,
    observability,
    importance: Math.min(importance + recentImportance, 1),
    cost,
    ...(world.failure && { failure: failureView(world, world.failure).message }),
  };
}

export function factsOf({ world }: SiteRun): Facts {
  const { absent } = world;
  const isHere = (text: string): boolean =>
    absent.size === 0 || !callFromText(text).terms.some((term) => absent.has(term));
  const facts: Facts = {};
  for (const [text, value] of world.present().changing())
    if ((value === true || Number.isFinite(value)) && isHere(text)) facts[text] = value;
  return facts;
}

export function agentsAt(site: SiteRun): string[] {
  const { world } = site;
  const { absent } = world;
  return world
    .agentsAt(world.level)
    .filter((agent) => !absent.has(agent))
    .map((agent) => worldName(site, agent));
}

export function possibleActions(site: SiteRun, agent: string): Action[] {
  requireAgent(site.world, agent);
  return forcibleActions(site.world, { agent }).actions.map((view) => plainAction(site, view));
}
