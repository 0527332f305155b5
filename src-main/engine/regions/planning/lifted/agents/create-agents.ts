import type { Machine } from '../machine/machine';
import type { Goal } from '../model/model';
import { type AgentRole, rolesOf } from '../model/roles';
import { Aim } from '../planning/aim';
import { routesByRole } from '../planning/routes';
import { GoalTask } from '../planning/task';
import { Agent, type RoleData } from './agent';

/** Creates the agents of a new run, in the order of their lanes, and the data that each role shares. */
export function createAgents(machine: Machine): { agents: Agent[]; roleDataList: RoleData[] } {
  const { model } = machine;
  const roles = rolesOf(model);
  const routes = routesByRole(machine, roles.values());
  const roleDataList = new Map<AgentRole, RoleData>();
  for (const role of routes.keys()) {
    const choices = role.schemas.filter(({ weights }) => weights.some(({ weight }) => weight > 0));
    const own = choices.filter(({ isSocial }) => !isSocial);
    roleDataList.set(role, {
      role,
      routes: routes.get(role),
      noAim: new Aim(role, model),
      goals: role.goals.map((goal) => new GoalTask(machine, role, goal)),
      firstGoals: new Map(),
      activeGoals: [],
      choices: [...own, ...choices.filter(({ isSocial }) => isSocial)],
      firstSocial: own.length,
      agents: [],
    });
  }
  const controlled = new Set(model.project.settings.controlled.map((name) => model.universe.numberOf(name)));
  const mostParameters = Math.max(0, ...model.schemas.map(({ parameters }) => parameters.length));
  const agents = Array.from(roles, ([id, role], lane) => {
    const roleData = roleDataList.get(role) as RoleData;
    const agent = new Agent(id, lane, roleData, controlled.has(id), mostParameters);
    roleData.agents.push(agent);
    return agent;
  });
  return { agents, roleDataList: [...roleDataList.values()] };
}

/** Returns a role's task for a goal, which may be one of its own or a priority goal. */
export function taskOf(machine: Machine, { role, goals, firstGoals }: RoleData, goal: Goal): GoalTask {
  const own = goals.find((task) => task.goal === goal);
  const task = own ?? firstGoals.get(goal) ?? new GoalTask(machine, role, goal);
  if (!own) firstGoals.set(goal, task);
  return task;
}
