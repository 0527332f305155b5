import type { Atom, Variable } from './formula';
import type { Goal, Model } from './model';
import type { Position, Schema } from './schema';

/** What agents with the same actions and the same goals have in common. */
export interface Role {
  index: number;
  /** Stands for any one of them. */
  self: Variable;
  schemas: Schema[];
  goals: Goal[];
  /** Where its agents are, if they can move themselves, and the moves by which they are routed. */
  position: Position | undefined;
  moves: Schema[];
}

const known = new WeakMap<Model, Map<number, Role>>();

/** By agent, in the order of declaration. The world comes last, if it has any action. */
export function rolesOf(model: Model): ReadonlyMap<number, Role> {
  const roles = known.get(model) ?? findRoles(model);
  known.set(model, roles);
  return roles;
}

function findRoles({ universe, schemas, goals, project }: Model): Map<number, Role> {
  const actors = [...universe.agentsInOrder, ...(schemas.some(({ actorAt }) => actorAt < 0) ? [universe.world] : [])];
  const written = goals.slice(0, project.life.goals.length);
  const keyOf = (actor: number): string =>
    [...schemas.map((each) => each.actor), ...written.map((each) => each.self)]
      .map(({ kind }) => kind.has[actor])
      .join('');
  const keys = actors.map(keyOf);
  const byKey = new Map<string, Role>();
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
  return new Map(actors.map((actor, at) => [actor, byKey.get(keys[at]) as Role]));
}

/** The atom with the role's own variable in place of `actor`. */
export function ofRole<Some extends Atom>(atom: Some, actor: Variable, role: Role): Some {
  return { ...atom, terms: atom.terms.map((term) => (term === actor ? role.self : term)) };
}
