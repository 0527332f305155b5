import type { LiftedAtom, LiftedVariable } from './formula';
import type { Goal, LiftedModel } from './model';
import type { LiftedSchema, PositionTable } from './schema';

/** What agents with the same actions and the same goals have in common. */
export interface AgentRole {
  index: number;
  /** A variable that stands for any one of the role's agents. */
  self: LiftedVariable;
  schemas: LiftedSchema[];
  goals: Goal[];
  /** The table of the agents' places, if they can move themselves, and the moves that their routes consist of. */
  position: PositionTable | undefined;
  moves: LiftedSchema[];
}

const known = new WeakMap<LiftedModel, Map<number, AgentRole>>();

/** Returns the role of each agent, in the order of declaration. The world comes last, if it has any action. */
export function rolesOf(model: LiftedModel): ReadonlyMap<number, AgentRole> {
  const roles = known.get(model) ?? findRoles(model);
  known.set(model, roles);
  return roles;
}

/** Lists the objects at which an agent that moves itself can be. */
export function placesOf(model: LiftedModel): number[] {
  const positions = new Set(Array.from(rolesOf(model).values(), ({ position }) => position));
  const kinds = [...positions].flatMap((position) => position?.layout.columns[1 - position.moverColumn] ?? []);
  const places = new Set([...new Set(kinds)].flatMap(({ members }) => members));
  return [...places].filter((place) => model.universe.agents.has[place] !== 1);
}

function findRoles({ universe, schemas, goals, project }: LiftedModel): Map<number, AgentRole> {
  const actors = [...universe.agentsInOrder, ...(schemas.some(({ actorAt }) => actorAt < 0) ? [universe.world] : [])];
  const written = goals.slice(0, project.life.goals.length);
  const keyOf = (actor: number): string =>
    [...schemas.map((each) => each.actor), ...written.map((each) => each.self)]
      .map(({ kind }) => kind.has[actor])
      .join('');
  const keys = actors.map(keyOf);
  const byKey = new Map<string, AgentRole>();
  for (const key of new Set(keys)) {
    const members = actors.filter((_, at) => keys[at] === key);
    const own = schemas.filter(({ actor }) => actor.kind.has[members[0]] === 1);
    const position = own.find(({ move }) => move)?.move;
    byKey.set(key, {
      index: byKey.size,
      self: { kind: universe.kindOf(members) },
      schemas: own,
      goals: written.filter(({ self }) => self.kind.has[members[0]] === 1),
      position,
      moves: own.filter(
        ({ move }) => move && move.layout === position?.layout && move.moverColumn === position.moverColumn,
      ),
    });
  }
  return new Map(actors.map((actor, at) => [actor, byKey.get(keys[at]) as AgentRole]));
}

/** The atom with the role's own variable in place of `actor`. */
export function ofRole<Some extends LiftedAtom>(atom: Some, actor: LiftedVariable, role: AgentRole): Some {
  return { ...atom, terms: atom.terms.map((term) => (term === actor ? role.self : term)) };
}
