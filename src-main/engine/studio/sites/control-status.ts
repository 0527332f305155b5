import { callFromText } from '../../pddl/model';
import type { GivenGoal } from '../../regions/planning/control/given-goals';
import type { CarriedOut } from '../../regions/planning/control/handover';
import { actionView } from '../../regions/planning/site/action-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { ActionView } from '../../regions/planning/site/views';

const MOST_LISTED = 100;

/** What the designer has asked of a site in a game's place. The lists are cut short, and the counts are not. */
export interface ControlStatus {
  goals: GivenGoal[];
  goalCount: number;
  carriedOut: CarriedOut[];
  pending: ActionView[];
  pendingCount: number;
}

export function controlStatus(site: SiteSimulation): ControlStatus {
  const { handover } = site.control;
  const [goals, pending] = [site.control.goals.list(), handover.list()];
  const finest = site.project.levels.length;
  return {
    goals: goals.slice(0, MOST_LISTED),
    goalCount: goals.length,
    carriedOut: [...handover.actions],
    pending: pending.slice(0, MOST_LISTED).map(({ action }) => actionView(site, finest, callFromText(action))),
    pendingCount: pending.length,
  };
}

/** Returns a function that tells, in words, which watches have become true and which goals were reached since now. */
export function markControl(site: SiteSimulation): () => string[] {
  const rises = new Map(site.control.watches.save().map(({ condition, rises }) => [condition, rises]));
  const open = site.control.goals.list().filter(({ holds }) => !holds);
  return () => {
    const { watches, goals } = site.control;
    const stillOpen = new Set(goals.list().flatMap(({ agent, goal, holds }) => (holds ? [] : `${agent} ${goal}`)));
    const reached = open.filter(({ agent, goal }) => !stillOpen.has(`${agent} ${goal}`) && !site.absent.has(agent));
    const risen = watches.save().filter((watch) => watch.rises > (rises.get(watch.condition) ?? 0));
    return [
      ...risen.map(({ condition }) => `${condition} became true`),
      ...reached.map(({ agent, goal }) => `${agent} reached the goal ${goal}`),
    ];
  };
}
