import { distance } from 'fastest-levenshtein';

function sortedLetters(name: string): string {
  return [...name].sort().join('');
}

/** Returns the candidate that `name` is most likely a misspelling of, if any is close enough. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > 100) return undefined;
  let nearest: string | undefined;
  let least = Math.min(3, Math.max(1, Math.floor(name.length / 3))) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= least) continue;
    let edits = distance(name, candidate);
    // Two swapped letters count as one mistake.
    if (edits === 2 && sortedLetters(name) === sortedLetters(candidate)) edits = 1;
    if (edits < least && edits < name.length) {
      nearest = candidate;
      least = edits;
    }
  }
  return nearest;
}
