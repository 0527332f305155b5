import { callText } from '../../../../pddl/model';
import { type GroundAction, holds, type State } from '../../../../task/task';
import { whyNotDirectly } from '../hierarchy/blockers';
import type { LevelLink } from '../hierarchy/grounded-project';
import type { Alibi, GroundTurn } from '../history/history';
import type { GroundLevel } from '../level/ground-level';

interface Step {
  action: GroundAction;
  turn: number;
  before: State;
  /** The state that would follow if this action had run alone. */
  after: State;
  /** The first later step that uses something that this one brought about. */
  enables?: { step: Step; through: string };
}

/**
 * Explains, for each action of each turn of an alibi, why it was needed. An action that directly stands for a coarse
 * action gets no reason.
 */
export function reasonsFor(
  link: LevelLink,
  whole: Alibi,
  isLived: boolean,
  agents?: ReadonlySet<string>,
): (string | undefined)[][] {
  const { coarse, fine, counterparts } = link;
  const cut = (level: GroundLevel, turns: GroundTurn[]): GroundTurn[] =>
    turns.map((turn) => ({ ...turn, actions: turn.actions.filter((action) => agents?.has(level.agentOf(action))) }));
  const alibi = agents ? { ...whole, turns: cut(fine, whole.turns), explains: cut(coarse, whole.explains) } : whole;
  const steps = alibi.turns.flatMap(({ actions, before }, turn) =>
    actions.map((action): Step => ({ action, turn, before, after: fine.after(before, [action]) })),
  );
  const open = new Set<GroundAction>();
  const direct = new Set<Step>();
  for (const action of alibi.explains.flatMap((turn) => turn.actions)) {
    const step = steps.findLast((each) => !direct.has(each) && counterparts.of(action).includes(each.action));
    if (step) direct.add(step);
    else open.add(action);
  }
  for (const step of steps) step.enables = firstUse(fine, step, steps);

  const isUnnoticed = ({ before, after }: Step): boolean =>
    isLived && link.projector.disagreements(after, link.projector.project(before)).length === 0;
  const reasonFor = (step: Step): string => {
    let last = step;
    while (last.enables && !direct.has(last)) last = last.enables.step;
    if (!direct.has(last) && isUnnoticed(last))
      return `done of its own accord or for a routine, which level ${coarse.number} does not notice`;
    const replaced = direct.has(last) ? undefined : replacedBy(last.action);
    const obstacle = replaced && whyNotDirectly(link, alibi.before, replaced);
    const clauses = replaced ? [obstacle ? `${callText(replaced)} ${obstacle}` : `part of ${callText(replaced)}`] : [];
    if (step.enables) clauses.push(`${callText(step.enables.step.action)} needs ${step.enables.through}`);
    else clauses.push(outcomeOf(coarse, fine, step, alibi));
    return clauses.join('; ');
  };
  const replacedBy = (action: GroundAction): GroundAction | undefined =>
    [...open].find((each) => coarse.agentOf(each) === fine.agentOf(action)) ??
    (open.size === 1 ? [...open][0] : undefined);

  const reasons = alibi.turns.map((): (string | undefined)[] => []);
  for (const step of steps) reasons[step.turn].push(direct.has(step) ? undefined : reasonFor(step));
  return reasons;
}

function firstUse(level: GroundLevel, step: Step, steps: Step[]): Step['enables'] {
  const { facts, numbers } = level.task;
  const { adds, deletes, shifts, assigns } = level.footprints.of(step.action);
  const flipped = [...adds, ...deletes].filter((fact) => holds(step.before, fact) !== holds(step.after, fact));
  for (const later of steps.filter(({ turn }) => turn > step.turn)) {
    const { reads } = level.footprints.of(later.action);
    const fact = flipped.find((each) => reads.includes(each) && holds(later.before, each) === holds(step.after, each));
    if (fact !== undefined) {
      const text = callText(facts[fact]);
      return { step: later, through: holds(step.after, fact) ? text : `(not ${text})` };
    }
    const number = [...shifts, ...assigns].find((each) => reads.includes(each));
    if (number !== undefined)
      return { step: later, through: `its change to ${callText(numbers[number - facts.length])}` };
  }
  return undefined;
}

/** Describes what a step changes, preferring a change that the coarser level reported. */
function outcomeOf(coarse: GroundLevel, fine: GroundLevel, step: Step, { explains }: Alibi): string {
  const reported = new Set(
    coarse.changes(explains[0].before, explains[explains.length - 1].after).map(({ text }) => text),
  );
  const changes = fine
    .changes(step.before, step.after)
    .sort((first, second) => Number(second.kind === 'added') - Number(first.kind === 'added'));
  const change = changes.find(({ text }) => reported.has(text)) ?? changes.at(0);
  if (!change) return 'changes nothing';
  const verb = { added: 'brings about', removed: 'ends', number: 'sets' }[change.kind];
  return `${verb} ${change.text}${reported.has(change.text) ? `, as level ${coarse.number} said` : ''}`;
}
