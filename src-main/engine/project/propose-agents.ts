import { type Action, type Domain, ROOT_TYPE } from '../pddl/model';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { conjuncts, writesOf } from '../pddl/walk';
import { moveShapeOf } from './movement';

/** Beyond the first, a kind that moves nothing must lead this many actions. A lone action is left to the world. */
const FEWEST_LED = 2;

/** Gives each parameter's kind: its type, or else a unary predicate that the action asks of it and nothing changes. */
function parameterKinds({ parameters, precondition }: Action, changing: ReadonlySet<string>): (string | undefined)[] {
  const marks = conjuncts(precondition).flatMap((part) =>
    part.kind === 'atom' && part.atom.terms.length === 1 && !changing.has(part.atom.name) ? [part.atom] : [],
  );
  return parameters.map(({ name, types }) =>
    types[0] === ROOT_TYPE ? marks.find(({ terms }) => terms[0] === name)?.name : types[0],
  );
}

/** Lists the parameters between which an action moves something: it deletes a fact of one, and adds it of the other. */
function placesIn({ parameters, effect }: Action, kinds: (string | undefined)[]): (string | undefined)[] {
  const { adds, deletes } = writesOf(effect);
  const kindOf = (term: string): string | undefined => kinds[parameters.findIndex(({ name }) => name === term)];
  return deletes.flatMap((left) =>
    adds.flatMap((reached) => {
      const last = left.terms.length - 1;
      const differsAtLast = left.terms.every((term, column) => (term === reached.terms[column]) === column < last);
      return reached.name === left.name && last >= 0 && differsAtLast ? [kindOf(reached.terms[last])] : [];
    }),
  );
}

/**
 * Proposes the value of `agents` for a domain that comes without one, and whose actions name no agents. Those who move
 * by an action of their own come first. Then come the kinds that most often lead the parameters of the actions that
 * still have no agent. A kind that others move between is a place, and is proposed only if it moves too.
 */
export function proposeAgents(domain: Domain): string[] {
  const { actions, rules } = domain;
  if (actions.some(({ agents }) => agents.length > 0)) return [];
  const hierarchy = new TypeHierarchy(domain);
  const written = actions.map(({ effect }) => writesOf(effect)).flatMap(({ adds, deletes }) => [...adds, ...deletes]);
  const changing = new Set([...written, ...rules].map(({ name }) => name));
  const kinds = actions.map((action) => parameterKinds(action, changing));
  const places = new Set(actions.flatMap((action, index) => placesIn(action, kinds[index])));
  const agents: string[] = [];
  const isAgent = (kind: string | undefined): boolean => kind !== undefined && hierarchy.overlap([kind], agents);

  const moves = actions.flatMap((action, index) => {
    const shape = moveShapeOf(action);
    return shape ? [{ at: shape.mover, mover: kinds[index][shape.mover], kinds: kinds[index] }] : [];
  });
  // What is pushed, carried or used up comes later among the parameters, or has more of them, so it is seen last.
  for (const { mover, kinds: own } of moves.sort((a, b) => a.at - b.at || a.kinds.length - b.kinds.length)) {
    if (mover && !own.some(isAgent)) agents.push(mover);
  }
  const leaderOf = (own: (string | undefined)[]): string | undefined =>
    own.find((kind) => kind && moves.some(({ mover }) => mover === kind)) ??
    own.find((kind) => kind && !places.has(kind));
  for (;;) {
    const leaders = kinds.flatMap((own) => (own.some(isAgent) ? [] : (leaderOf(own) ?? [])));
    const led = (kind: string): number => leaders.filter((leader) => leader === kind).length;
    const best = [...new Set(leaders)].sort((a, b) => led(b) - led(a)).at(0);
    if (!best || (agents.length > 0 && led(best) < FEWEST_LED)) return agents;
    agents.push(best);
  }
}
