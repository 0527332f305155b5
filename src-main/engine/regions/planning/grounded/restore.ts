import { Refusal } from '../../../base/refusal';
import { callFromText } from '../../../pddl/model';
import { levelCondition, levelEffect, readAcrossLevels } from '../../../project/embedded-pddl';
import type { Project } from '../../../project/project';
import { Vocabulary } from '../../../project/vocabulary';
import type { SavedGroundedRun, SavedTurn } from '../formats/grounded-run';
import { type Changeable, unionOf } from '../site/changeable';
import type { SimulationOptions } from '../site/site-simulation';
import { GroundedSimulation } from './grounded-simulation';
import { type GroundedProject, groundProject } from './hierarchy/grounded-project';
import { everyTurn } from './saving/replay';
import type { Loss } from './saving/state-difference';

/** A note lists so many calls of an action. It lists all facts and numbers. */
const EXAMPLES_IN_NOTE = 3;

export interface RestoredRun {
  simulation: GroundedSimulation;
  /** Sentences about what could not be carried over, because the project was edited after the save. */
  notes: string[];
}

/** Opens a saved run. If the project is unchanged, the run continues exactly as the saved one would have. */
export function restoreRun(
  project: Project,
  written: SavedGroundedRun,
  options: Omit<SimulationOptions, 'seed'> = {},
  groundWith = (outside: Changeable): GroundedProject => groundProject(project, options.job, outside),
): RestoredRun {
  const saved = onLevelsOf(project, written);
  const outside = { facts: saved.outside.facts.map(callFromText), numbers: saved.outside.numbers.map(callFromText) };
  const restored = restoreOn(groundWith(outside), saved, options);
  const stillStated = statedLosses(project, restored.losses);
  const isShort = stillStated.facts.length + stillStated.numbers.length > 0;
  const { simulation, losses } = isShort
    ? restoreOn(groundWith(unionOf([outside, stillStated])), saved, options)
    : restored;
  return {
    simulation,
    notes: [
      ...lossNotes(losses),
      ...unreadableChanges(project, saved),
      ...outdatedTurns(simulation),
      ...disagreements(simulation),
    ],
  };
}

function restoreOn(
  ground: GroundedProject,
  saved: SavedGroundedRun,
  options: SimulationOptions,
): { simulation: GroundedSimulation; losses: Loss[] } {
  const simulation = new GroundedSimulation(ground, { ...options, seed: saved.seed });
  return { simulation, losses: simulation.load(saved) };
}

/**
 * Renumbers the saved run's levels to match the project. Coarser or finer levels may have been added and files may have
 * been renamed, but no level may be missing from the middle.
 */
function onLevelsOf({ levels }: Project, saved: SavedGroundedRun): SavedGroundedRun {
  const files = levels.map(({ domainFile }) => domainFile);
  const found = files.findIndex((_, offset) => saved.levels.every((file, index) => files[offset + index] === file));
  if (found < 0 && files.length !== saved.levels.length) {
    throw new Refusal(
      `this run was made with the levels ${saved.levels.join(', ')}, which the project no longer has in a row`,
    );
  }
  const turns = everyTurn(saved.turns);
  const used = [saved.level, ...new Set(turns.map(({ level }) => level))];
  const ids = new Set(turns.map(({ id }) => id));
  if (
    used.some((level) => level > saved.levels.length) ||
    ids.size < turns.length ||
    (saved.past && saved.past.edges.length !== saved.levels.length)
  ) {
    throw new Refusal('this run is damaged: its turns do not fit its levels');
  }
  const offset = Math.max(found, 0);
  const shifted = ({ level, alibi, ...turn }: SavedTurn): SavedTurn => ({
    ...turn,
    level: level + offset,
    alibi: alibi && { ...alibi, turns: alibi.turns.map(shifted) },
  });
  return {
    ...saved,
    level: saved.level + offset,
    past: saved.past && { ...saved.past, finest: saved.past.finest + offset, offset },
    turns: saved.turns.map(shifted),
  };
}

/** Returns the lost facts and numbers that the project can still state, although its actions no longer change them. */
function statedLosses({ levels }: Project, losses: Loss[]): Changeable {
  const vocabularies = levels.map(({ domain, problem }) => new Vocabulary(domain, problem.objects));
  const stated = (kind: Loss['kind'], has: 'hasBasicFact' | 'hasNumber'): Changeable['facts'] =>
    losses
      .filter((loss) => loss.kind === kind && vocabularies[loss.level - 1][has](callFromText(loss.text)))
      .map(({ text }) => callFromText(text));
  return unionOf([{ facts: stated('fact', 'hasBasicFact'), numbers: stated('number', 'hasNumber') }]);
}

export function lossNotes(losses: Loss[]): string[] {
  const groups = new Map<string, Set<string>>();
  const ofState = new Set<string>();
  for (const { kind, level, text } of losses) {
    const { name } = callFromText(text);
    const gone = `level ${level} no longer has these ${kind}s of "${name}", so they are left out`;
    const note = {
      action: `level ${level} can no longer run these calls of "${name}", so their turns keep only their outcome`,
      condition: `at level ${level} these calls of "${name}" could no longer run where they did, yet their outcome is kept`,
      fact: gone,
      number: gone,
    }[kind];
    if (note === gone) ofState.add(note);
    groups.set(note, (groups.get(note) ?? new Set<string>()).add(text));
  }
  return [...groups].map(
    ([note, texts]) => `${note}: ${ofState.has(note) ? [...texts].join(', ') : listed([...texts])}`,
  );
}

function unreadableChanges({ levels }: Project, { turns }: SavedGroundedRun): string[] {
  const written = (key: 'effect' | 'condition'): string[] => [
    ...new Set(turns.flatMap(({ change }) => (key === 'condition' && change?.site ? [] : (change?.[key] ?? [])))),
  ];
  const reads = [
    ...written('effect').map((text) => ({ text, ...levelEffect(text, levels) })),
    ...written('condition').map((text) => ({ text, ...levelCondition(text, levels) })),
    ...[...new Set(turns.flatMap(({ change }) => (change?.site && change.condition) || []))].map((text) => ({
      text,
      errors: readAcrossLevels(text, levels).diagnostics.filter(({ severity }) => severity === 'error'),
    })),
  ];
  return reads.flatMap(({ text, errors }) =>
    errors.length > 0 ? [`${text} no longer binds later alibis: ${errors[0].message}`] : [],
  );
}

function outdatedTurns({ ground, history }: GroundedSimulation): string[] {
  return ground.links.flatMap(({ coarse, fine }) => {
    const { length } = history.waitingAt(coarse.number).filter(({ isOutdated }) => isOutdated);
    const why = `the actions of level ${coarse.number} no longer lead to the outcome of ${length} of its turns`;
    return length > 0 ? [`${why}, so level ${fine.number} gets an anchor for each in place of an alibi`] : [];
  });
}

/** Describes where two levels disagree. An edit of the problem can cause this in a run whose levels agreed. */
function disagreements({ ground, history }: GroundedSimulation): string[] {
  const known = new Set(
    history.roots.flatMap(function near(turn): string[] {
      return [
        ...(turn.alibi?.contradictions.map(({ text }) => text) ?? []),
        ...(turn.alibi?.turns.flatMap(near) ?? []),
      ];
    }),
  );
  return ground.links.flatMap(({ coarse, fine, projector }) => {
    if (history.isBehind(fine.number)) return [];
    const texts = projector
      .contradictions(history.stateAt(fine.number), history.stateAt(coarse.number))
      .map(({ text }) => text)
      .filter((text) => !known.has(text));
    return texts.length > 0 ? [`levels ${coarse.number} and ${fine.number} now disagree on ${texts.join(', ')}`] : [];
  });
}

function listed(texts: string[]): string {
  const more = texts.length - EXAMPLES_IN_NOTE;
  return texts.slice(0, EXAMPLES_IN_NOTE).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
