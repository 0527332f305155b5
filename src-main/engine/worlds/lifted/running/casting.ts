import { type Role, rolesOf } from '../model/roles';
import { Aim, goalCode } from '../planning/aim';
import { routesByRole } from '../planning/routes';
import type { Machine } from '../state/machine';
import { Agent, type Cast } from './agent';

/** The agents of a new run, by lane, and their casts. What a first plan needs is made here, so that no turn waits for it. */
export function castAgents(machine: Machine): { agents: Agent[]; casts: Cast[] } {
  const { model } = machine;
  const roles = rolesOf(model);
  const routes = routesByRole(machine, roles.values());
  const casts = new Map<Role, Cast>();
  for (const role of routes.keys()) {
    const choices = role.schemas.filter(({ weights }) => weights.some(({ weight }) => weight > 0));
    const own = choices.filter(({ isSocial }) => !isSocial);
    casts.set(role, {
      role,
      routes: routes.get(role),
      noAim: new Aim(machine, role),
      goals: role.goals.map((goal) => goalCode(machine, goal)),
      activeGoals: [],
      choices: [...own, ...choices.filter(({ isSocial }) => isSocial)],
      firstSocial: own.length,
      agents: [],
    });
  }
  const controlled = new Set(model.project.settings.controlled.map((name) => model.universe.numberOf(name)));
  const mostParameters = Math.max(0, ...model.schemas.map(({ parameters }) => parameters.length));
  const agents = Array.from(roles, ([id, role], lane) => {
    const cast = casts.get(role) as Cast;
    const agent = new Agent(id, lane, cast, controlled.has(id), mostParameters);
    cast.agents.push(agent);
    return agent;
  });
  for (const { noAim, goals } of casts.values()) for (const goal of goals) void noAim.with(goal).task;
  return { agents, casts: [...casts.values()] };
}
