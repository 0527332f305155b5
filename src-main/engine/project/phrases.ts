import type { Action, Call } from '../pddl/model';
import { bindParameters } from '../pddl/substitute';

const VARIABLE = /\?[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;

export function variablesInPhrase(phrase: string): string[] {
  return Array.from(phrase.normalize('NFC').matchAll(VARIABLE), ([variable]) => variable.toLowerCase());
}

/**
 * Fills the call's objects into the action's phrase. Returns `undefined` if the phrase names a parameter that does not
 * exist.
 */
export function sentenceFor(phrase: string, action: Action, call: Call): string | undefined {
  const binding = bindParameters(action.parameters, call.terms);
  if (!variablesInPhrase(phrase).every((variable) => binding.has(variable))) return undefined;
  return phrase.normalize('NFC').replace(VARIABLE, (variable) => binding.get(variable.toLowerCase()) ?? variable);
}
