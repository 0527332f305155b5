import type { Place } from '../engine/pddl/diagnostic';

export interface SearchQuery {
  text: string;
  matchCase: boolean;
  /** A name of PDDL, with its hyphens, counts as one word. */
  wholeWord: boolean;
  isPattern: boolean;
}

export interface SearchMatch extends Place {
  before: string;
  matched: string;
  after: string;
}

export interface SearchResult {
  matches: SearchMatch[];
  /** False where there were too many matches to give. */
  complete: boolean;
}

export interface SearchArea {
  /** In the open project's text files, with `unsaved` texts in place of theirs. */
  find(args: { query: SearchQuery; unsaved: [file: string, text: string][] }): SearchResult;
}

declare module './contract' {
  interface Areas {
    search: SearchArea;
  }
}
