import type { Action, Call } from '../../../../pddl/model';
import type { GroundAction } from '../../../../task/task';
import type { GroundLevel } from '../level/ground-level';

/** A parameter's position in the coarse action and in the finer one. */
type Pairing = [coarse: number, fine: number];

interface Namesake {
  action: Action;
  pairings: Pairing[];
  byParticipants: Map<string, GroundAction[]>;
}

/** Finds, for a coarse action, the finer actions of the same name with the same participants. */
export class Counterparts {
  private readonly namesakes = new Map<string, Namesake>();
  private readonly known: (readonly GroundAction[] | undefined)[];

  constructor(coarse: GroundLevel, fine: GroundLevel) {
    this.known = coarse.task.actions.map(() => undefined);
    for (const coarseAction of coarse.level.domain.actions) {
      const action = fine.level.domain.actions.find(({ name }) => name === coarseAction.name);
      if (!action) continue;
      const pairings = pairParameters(coarse, coarseAction, fine, action);
      this.namesakes.set(action.name, { action, pairings, byParticipants: new Map() });
    }
    for (const action of fine.task.actions) {
      const namesake = this.namesakes.get(action.name);
      if (!namesake) continue;
      const key = namesake.pairings.map(([, position]) => action.terms[position]).join(' ');
      const known = namesake.byParticipants.get(key);
      if (known) known.push(action);
      else namesake.byParticipants.set(key, [action]);
    }
  }

  of(coarseAction: GroundAction): readonly GroundAction[] {
    const found = this.known[coarseAction.index] ?? this.lookUp(coarseAction);
    this.known[coarseAction.index] = found;
    return found;
  }

  lookUp(coarseAction: Call): readonly GroundAction[] {
    const namesake = this.namesakes.get(coarseAction.name);
    const key = namesake?.pairings.map(([position]) => coarseAction.terms[position]).join(' ');
    return namesake?.byParticipants.get(key ?? '') ?? [];
  }

  /** Returns the finer action of the same name, with the parameters that the coarse call determines. */
  partlyBound(coarseAction: Call): { action: Action; binding: Map<string, string> } | undefined {
    const namesake = this.namesakes.get(coarseAction.name);
    if (!namesake) return undefined;
    const { action, pairings } = namesake;
    const binding = new Map(
      pairings.map(([coarse, fine]) => [action.parameters[fine].name, coarseAction.terms[coarse]]),
    );
    return { action, binding };
  }
}

/** Pairs the parameters that can be the same object: first those with the same name, then the rest in order. */
function pairParameters(coarse: GroundLevel, coarseAction: Action, fine: GroundLevel, fineAction: Action): Pairing[] {
  const fineCandidates = fineAction.parameters.map(
    ({ types }) => new Set(fine.hierarchy.namesOfType(fine.objects, types)),
  );
  const pairings: Pairing[] = [];
  for (const byName of [true, false]) {
    coarseAction.parameters.forEach(({ name, types }, position) => {
      if (pairings.some(([paired]) => paired === position)) return;
      const candidates = coarse.hierarchy.namesOfType(coarse.objects, types);
      const match = fineAction.parameters.findIndex(
        (parameter, index) =>
          (!byName || parameter.name === name) &&
          !pairings.some(([, paired]) => paired === index) &&
          candidates.some((candidate) => fineCandidates[index].has(candidate)),
      );
      if (match >= 0) pairings.push([position, match]);
    });
  }
  return pairings;
}
