import type { Action, Call } from '../pddl/model';

const VARIABLE = /\?[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;

const knownPieces = new WeakMap<Action, { phrase: string; pieces: (string | number)[] | undefined }>();

export function variablesInPhrase(phrase: string): string[] {
  return Array.from(phrase.normalize('NFC').matchAll(VARIABLE), ([variable]) => variable.toLowerCase());
}

/**
 * Fills the call's objects into the action's phrase. Returns `undefined` if the phrase names a parameter that does not
 * exist.
 */
export function sentenceFor(phrase: string, action: Action, call: Call): string | undefined {
  const pieces = piecesOf(phrase, action);
  return pieces?.reduce<string>((text, piece) => text + (typeof piece === 'string' ? piece : call.terms[piece]), '');
}

/** Cuts a phrase into its words and the indices of the parameters between them. A game asks for thousands of sentences. */
function piecesOf(phrase: string, action: Action): (string | number)[] | undefined {
  const known = knownPieces.get(action);
  if (known?.phrase === phrase) return known.pieces;
  const indices = variablesInPhrase(phrase).map((variable) =>
    action.parameters.findIndex(({ name }) => name === variable),
  );
  const words = phrase.normalize('NFC').split(VARIABLE);
  const pieces = indices.includes(-1) ? undefined : words.flatMap((word, at) => [word, ...indices.slice(at, at + 1)]);
  knownPieces.set(action, { phrase, pieces });
  return pieces;
}
