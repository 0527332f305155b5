import { type Call, callText } from '../engine/pddl/model';
import { readNumber } from '../engine/task/numbers';
import { holds } from '../engine/task/task';
import { failureView } from '../engine/worlds/planning/inspection/turn-views';
import { forcibleActions } from '../engine/worlds/planning/session/orders';
import { Refusal } from '../engine/worlds/refusal';
import { worldName } from '../engine/worlds/sites/agents';
import type { SiteRun } from '../engine/worlds/sites/site-run';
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
    ...(world.failure && { failure: failureView(world.ground, world.failure).message }),
  };
}

export function factsOf({ world: { running, state, absent } }: SiteRun): Facts {
  const { task, level } = running;
  const isHere = ({ terms }: Call): boolean => !terms.some((term) => absent.has(term));
  const facts: Facts = {};
  task.facts.forEach((fact, index) => {
    if (holds(state, index) && running.declares(fact) && isHere(fact)) facts[callText(fact)] = true;
  });
  task.numbers.forEach((fluent, index) => {
    const value = readNumber(task, state, index);
    const isDeclared = level.domain.functions.some(({ name }) => name === fluent.name);
    if (Number.isFinite(value) && isDeclared && isHere(fluent)) facts[callText(fluent)] = value;
  });
  return facts;
}

export function agentsAt(site: SiteRun): string[] {
  const { running, absent } = site.world;
  return running.agents.filter((agent) => !absent.has(agent)).map((agent) => worldName(site, agent));
}

export function possibleActions(site: SiteRun, agent: string): Action[] {
  const { world } = site;
  if (!world.ground.levels.some(({ agents }) => agents.includes(agent)))
    throw new Refusal(`there is no agent "${agent}"`);
  return forcibleActions(world, '', agent).map((view) => plainAction(site, view));
}
