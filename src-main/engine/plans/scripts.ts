import type { Job } from '../jobs/job';
import type { Place } from '../pddl/diagnostic';
import type { Project } from '../project/project';
import { dictatedTurn } from '../worlds/planning/dictation';
import type { GroundLevel } from '../worlds/planning/ground-level';
import { groundWorld } from '../worlds/planning/ground-world';
import { readScript, type Script } from '../worlds/planning/script';
import type { ScriptTurn } from '../worlds/views';

export type ScriptReport = { turns: ScriptTurn[] } | { message: string; place: Place };

/** A script's turns at the coarsest level that can run them all, or its fault at the level where it gets furthest. */
export function checkScript(project: Project, text: string, file: string, job: Job): ScriptReport {
  const script = readScript(text, file);
  const error = script.diagnostics.find(({ severity }) => severity === 'error');
  if (error) return { message: error.message, place: error };
  const directive = script.lines.find((line) => 'verb' in line);
  if (directive) {
    return { message: `a script with "${directive.verb}" runs only in alibi simulate`, place: directive.place };
  }
  const faults: Fault[] = [];
  for (const level of groundWorld(project, job).levels) {
    const fault = firstFault(level, script);
    if (!fault) return { turns: script.turns.map((calls) => ({ level: level.number, calls })) };
    faults.push(fault);
  }
  const { message, place } = faults.reduce((furthest, fault) => (fault.turn > furthest.turn ? fault : furthest));
  return { message, place };
}

interface Fault {
  turn: number;
  message: string;
  place: Place;
}

function firstFault(level: GroundLevel, { turns, placeOf }: Script): Fault | undefined {
  let state = level.task.initial;
  for (const [turn, calls] of turns.entries()) {
    const dictation = dictatedTurn(level, state, calls);
    if ('fault' in dictation) return { turn, message: dictation.fault, place: placeOf(dictation.call) };
    state = level.after(state, dictation.actions);
  }
  return undefined;
}
