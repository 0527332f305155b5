import type { SearchMatch, SearchQuery, SearchResult } from '../contract/search';
import { type Job, throwIfStopped } from '../engine/base/job';
import { confinedPath } from './confine';
import { projectTree } from './project-folder';
import { readTextFile } from './read';

export const MAX_MATCHES = 5000;
const SHOWN_BEFORE = 10;
const SHOWN_AFTER = 120;
const NAME_CHARACTER = String.raw`[\p{L}\p{N}_\-]`;

/** Finds text within lines. Throws a `SyntaxError` for a bad pattern. */
export function searchFolder(root: string, query: SearchQuery, unsaved: Map<string, string>, job: Job): SearchResult {
  const pattern = patternOf(query);
  const onDisk = projectTree(root).flatMap(({ path, isFolder }) => (isFolder ? [] : path));
  const matches: SearchMatch[] = [];
  for (const file of new Set([...onDisk, ...unsaved.keys()])) {
    throwIfStopped(job);
    job.report({ label: file });
    for (const match of matchesIn(file, unsaved.get(file) ?? textOf(root, file), pattern)) {
      if (matches.length === MAX_MATCHES) return { matches, complete: false };
      matches.push(match);
    }
  }
  return { matches, complete: true };
}

function patternOf({ text, matchCase, wholeWord, isPattern }: SearchQuery): RegExp {
  const flags = matchCase ? 'gu' : 'giu';
  // Compiled alone first, so that an error quotes only what was typed.
  const typed = new RegExp(isPattern ? text : text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), flags);
  return wholeWord ? new RegExp(`(?<!${NAME_CHARACTER})(?:${typed.source})(?!${NAME_CHARACTER})`, flags) : typed;
}

/** Empty for what is not readable text. */
function textOf(root: string, file: string): string {
  try {
    const { text } = readTextFile(confinedPath(root, file));
    return text.includes('\0') ? '' : text;
  } catch {
    return '';
  }
}

function* matchesIn(file: string, text: string, pattern: RegExp): Generator<SearchMatch> {
  for (const [index, line] of text.split('\n').entries()) {
    for (const { 0: matched, index: start } of line.matchAll(pattern)) {
      if (matched === '') continue;
      const end = start + matched.length;
      const lead = line.slice(0, start).trimStart();
      const before = lead.length > SHOWN_BEFORE ? `…${lead.slice(1 - SHOWN_BEFORE)}` : lead;
      const place = { file, line: index + 1, column: start + 1, endLine: index + 1, endColumn: end + 1 };
      yield { ...place, before, matched: matched.slice(0, SHOWN_AFTER), after: line.slice(end, end + SHOWN_AFTER) };
    }
  }
}
