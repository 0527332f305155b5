import { parse, visit } from 'jsonc-parser';
import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import { PROJECT_FILE, useWorkspace, type WorkspaceState } from './store';

/** What the frame shows of alibi.json, which may be half typed. */
export interface Summary {
  name?: string;
  problem?: string;
  /** Each level's domain file, coarsest first. */
  domains: (string | undefined)[];
  /** The domain file of the coarsest level that is not derived. */
  firstWritten?: string;
  /** Whether some level is derived, and so can be renewed. */
  hasDerived: boolean;
}

const FILE_KEYS = ['problem', 'domain', 'projection', 'map', 'network', 'model'];

let cached: { text: string; summary: Summary } | undefined;

export function summaryOf({ source }: WorkspaceState): Summary {
  const text = source?.bare ? '' : (source?.files[PROJECT_FILE] ?? '');
  if (cached?.text !== text) cached = { text, summary: summarise(text) };
  return cached.summary;
}

/** Returns the number of the level whose domain is this file, if there is one. */
export function useLevelOf(file: string): number | undefined {
  return useWorkspace((state) => summaryOf(state).domains.indexOf(file) + 1 || undefined);
}

function summarise(text: string): Summary {
  const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const pathOf = (value: unknown): string | undefined => (typeof value === 'string' ? normalPath(value) : undefined);
  try {
    const { name, problem, levels } = parse(text);
    const domains = Array.isArray(levels) ? levels.map((level) => pathOf(level?.domain)) : [];
    const areDerived = domains.map((_, at) => Boolean(levels[at]?.derived ?? levels[at]?.errands));
    const [firstWritten, hasDerived] = [domains[areDerived.indexOf(false)], areDerived.includes(true)];
    return { name: stringOf(name), problem: pathOf(problem), domains, firstWritten, hasDerived };
  } catch {
    return { domains: [], hasDerived: false };
  }
}

/** The places where alibi.json names a file, with that file. */
export function fileMentions({ source }: WorkspaceState): { path: JsonPath; file: string }[] {
  const mentions: { path: JsonPath; file: string }[] = [];
  const text = source?.bare ? '' : (source?.files[PROJECT_FILE] ?? '');
  visit(
    text,
    {
      onLiteralValue(value, _offset, _length, _line, _column, pathOf) {
        const path = pathOf();
        if (typeof value === 'string' && FILE_KEYS.includes(String(path.at(-1))))
          mentions.push({ path, file: normalPath(value) });
      },
    },
    { allowTrailingComma: true },
  );
  return mentions;
}

function normalPath(written: string): string {
  const parts = written.normalize().split(/[\\/]/);
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}
