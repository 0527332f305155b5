import type { Action, Call } from '../pddl/model';
import { bindParameters } from '../pddl/substitute';

const VARIABLE = /\?[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;

export function variablesInPhrase(phrase: string): string[] {
  return Array.from(phrase.normalize('NFC').matchAll(VARIABLE), ([variable]) => variable.toLowerCase());
}

/** The phrase with the call's objects for the action's parameters, unless it names one that the action lacks. */
export function sentenceFor(phrase: string, action: Action, call: Call): string | undefined {
  const binding = bindParameters(action.parameters, call.terms);
  if (!variablesInPhrase(phrase).every((variable) => binding.has(variable))) return undefined;
  return phrase.normalize('NFC').replace(VARIABLE, (variable) => binding.get(variable.toLowerCase()) ?? variable);
}
