import { readdirSync } from 'node:fs';
import type { ProjectSource } from '../engine/project/source/source';
import { fileInside } from './confine';
import { readStart } from './read';
import { composedName } from './stored-name';

interface Header {
  file: string;
  kind: 'domain' | 'problem';
  /** The domain's name, or the one that a problem refers to. */
  domain: string | undefined;
}

const HEADER_BYTES = 32_768;
const MAX_CANDIDATES = 2000;
const ENDING_LENGTH = 3 + '.pddl'.length;

export function isPddlFile(name: string): boolean {
  return /\.pddl$/i.test(name);
}

/** The domain and problem of a folder without alibi.json; `chosen` is the file that the user opened. */
export function findBarePair(root: string, chosen?: string): ProjectSource['bare'] {
  const names = readdirSync(root).filter(isPddlFile);
  const beside = names
    .map((name) => composedName(name, names))
    .sort()
    .slice(0, MAX_CANDIDATES);
  const headers = [...new Set(chosen ? [chosen, ...beside] : beside)].flatMap((file) => readHeader(root, file) ?? []);
  const domains = headers.filter(({ kind }) => kind === 'domain');
  const problems = headers.filter(({ kind }) => kind === 'problem');
  const problem = problems.find(({ file }) => file === chosen);
  if (problem) {
    const domain = bestMatch(problem, domains);
    return domain ? { domain, problem: problem.file } : undefined;
  }
  const domain = chosen ? domains.find(({ file }) => file === chosen) : domains[0];
  if (!domain) return chosen ? { domain: chosen } : undefined;
  const match = bestMatch(domain, problems);
  return match ? { domain: domain.file, problem: match } : { domain: domain.file };
}

/**
 * Among files of the same domain, the one whose name is most alike, as `p01-domain.pddl` is to `p01.pddl`.
 * Shared words count first, and then a shared ending, as in `domsea.pddl` and `probsea.pddl`.
 */
function bestMatch(header: Header, candidates: Header[]): string | undefined {
  const matching = candidates.filter(({ domain }) => domain === header.domain);
  if (matching.length === 0) return candidates.length === 1 ? candidates[0].file : undefined;
  const words = new Set(wordsOf(header.file));
  const ending = header.file.toLowerCase().slice(-ENDING_LENGTH);
  const shared = ({ file }: Header): number =>
    2 * wordsOf(file).filter((word) => words.has(word)).length + Number(file.toLowerCase().endsWith(ending));
  return matching.reduce((best, next) => (shared(next) > shared(best) ? next : best)).file;
}

function wordsOf(file: string): string[] {
  return file.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
}

function readHeader(root: string, file: string): Header | undefined {
  const path = fileInside(root, file);
  if (!path) return undefined;
  const text = readStart(path, HEADER_BYTES).replace(/;.*/g, '').toLowerCase();
  const [, kind, name] = /\(\s*define\s*\(\s*(domain|problem)\s+([^\s()]+)/.exec(text) ?? [];
  if (kind === 'domain') return { file, kind, domain: name };
  if (kind === 'problem') return { file, kind, domain: /\(\s*:domain\s+([^\s()]+)/.exec(text)?.[1] };
  return undefined;
}
