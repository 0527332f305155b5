import type { FieldSuggestion } from '../../../src-main/engine/tools/language/forms/field-completion';
import { openParentheses } from './values';

/** A part of a field that is still to be filled in. It counts from the text's end, so typing before it moves nothing. */
export type Gap = [startFromEnd: number, endFromEnd: number];

export interface FieldText {
  text: string;
  selection: [start: number, end: number];
  /** The gaps after the selection, which Tab goes through. */
  gaps: Gap[];
}

/** Selects the next gap, or else puts the cursor at `otherwise`. */
export function atNextGap(text: string, [next, ...gaps]: Gap[], otherwise: number): FieldText {
  return { text, gaps, selection: next ? [text.length - next[0], text.length - next[1]] : [otherwise, otherwise] };
}

/** Puts a suggestion in place of a part of the text, closes the list that it begins, and selects its first gap. */
export function withSuggestion(
  { text, gaps }: Omit<FieldText, 'selection'>,
  { start, end }: { start: number; end: number },
  suggestion: FieldSuggestion,
): FieldText {
  const closing = text[start - 1] === '(' && openParentheses(text) > 0 ? ')' : '';
  const head = text.slice(0, start) + suggestion.text + closing;
  const whole = head + text.slice(end);
  const own = suggestion.gaps.map(([from, to]): Gap => [whole.length - start - from, whole.length - start - to]);
  const later = gaps.filter(([fromEnd]) => fromEnd <= text.length - end);
  return atNextGap(whole, [...own, ...later], head.length);
}
