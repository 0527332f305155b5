import { callText } from '../../../../pddl/model';
import type { GroundAction, State } from '../../../../task/task';
import type { Omission } from '../../site/views';
import { whyNotDirectly } from './blockers';
import type { LevelLink } from './grounded-project';

interface ActionsBetween {
  actions: readonly GroundAction[];
  before: State;
  after: State;
}

/** An alibi's own turns and the finer state before them, with the coarse turns that it explains. */
interface ToldAlibi {
  turns: readonly ActionsBetween[];
  explains: readonly ActionsBetween[];
  before: State;
  anchored: boolean;
  contradictions: readonly { text: string }[];
}

/**
 * Lists the coarse actions that an alibi leaves out, each with the reason. An action that the finer level has no name for
 * counts as left out only if its outcome never comes about.
 */
export function omissionsFrom(link: LevelLink, alibi: ToldAlibi): Omission[] {
  const { coarse, fine, counterparts, projector } = link;
  const { turns, explains } = alibi;
  const unmatched = new Map<GroundAction, number>();
  for (const { actions } of turns) for (const step of actions) unmatched.set(step, (unmatched.get(step) ?? 0) + 1);
  const takesStepFor = (action: GroundAction): boolean => {
    const step = counterparts.of(action).find((each) => unmatched.get(each));
    if (step) unmatched.set(step, (unmatched.get(step) ?? 1) - 1);
    return step !== undefined;
  };
  const changedBy = (before: State, after: State): string[] => coarse.changes(before, after).map(({ text }) => text);
  let changedInAlibi: Set<string> | undefined;
  const comesAbout = (text: string): boolean => {
    changedInAlibi ??= new Set(
      turns.flatMap(({ before, after }) => changedBy(projector.project(before), projector.project(after))),
    );
    return changedInAlibi.has(text);
  };

  const reasonFor = (action: GroundAction, before: State): string | undefined => {
    if (alibi.anchored) return 'no alibi was found, so the finer state was set directly';
    const outcome = changedBy(before, coarse.after(before, [action]));
    const missed = alibi.contradictions.find(({ text }) => outcome.includes(text));
    if (missed) return `the nearest alibi that was found disagrees on ${missed.text}`;
    if (outcome.length === 0) return `it changes nothing at level ${coarse.number}, so the alibi needs no step for it`;
    const hasNamesake = fine.declarationOf(action) !== undefined;
    if (explains.length > 1 && (hasNamesake || !outcome.every(comesAbout)))
      return `one alibi explains ${explains.length} turns, and reaches the state at their end without it`;
    if (!hasNamesake) return undefined;
    const obstacle = whyNotDirectly(link, alibi.before, action);
    return `${obstacle ? `at level ${fine.number} it ${obstacle}, so ` : ''}other steps bring about its outcome`;
  };

  return explains.flatMap(({ actions, before }) =>
    actions.flatMap((action) => {
      const reason = takesStepFor(action) ? undefined : reasonFor(action, before);
      return reason ? [{ action: callText(action), reason }] : [];
    }),
  );
}
