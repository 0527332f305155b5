import { type Diagnostic, type Place, startOfFile } from '../../../pddl/diagnostic';
import type { Call } from '../../../pddl/model';
import { readCalls } from '../../../pddl/reading/read-calls';

const VERBS = ['set', 'reveal', 'spawn', 'retire', 'force', 'wait'] as const;
const DIRECTIVE = new RegExp(`^\\s*(${VERBS.join('|')})(?![^\\s(])`, 'i');

/**
 * A script line that begins with a verb. It changes the site from outside, forces some agents' actions while the others
 * choose (`force`), or lets all agents choose (`wait`).
 */
export interface Directive {
  verb: (typeof VERBS)[number];
  /** The words between the verb and the PDDL: a time, a pool, an agent or a count. */
  subject: string;
  pddl: string;
  /** The number of columns before it on its line. */
  indent: number;
  place: Place;
}

/** A line of a script is either the calls of one turn or a directive. */
export type ScriptLine = { calls: Call[] } | Directive;

export interface Script {
  lines: ScriptLine[];
  /** The lines that dictate a whole turn. */
  turns: Call[][];
  diagnostics: Diagnostic[];
  placeOf(call: Call): Place;
}

export function readScript(text: string, file: string): Script {
  const byLine = new Map<number, ScriptLine>();
  const withoutDirectives = text.split(/\r\n|\r|\n/).map((written, index) => {
    const directive = readDirective(written, file, index + 1);
    if (directive) byLine.set(index + 1, directive);
    return directive ? '' : written;
  });
  const { model, diagnostics, locate } = readCalls(withoutDirectives.join('\n'), file);
  const placeOf = (call: Call): Place => locate(call) ?? startOfFile(file);
  const turns: Call[][] = [];
  let lastLine = 0;
  for (const call of model) {
    const { line, endLine } = placeOf(call);
    if (line > lastLine) byLine.set(line, { calls: turns[turns.push([]) - 1] });
    turns[turns.length - 1].push(call);
    lastLine = endLine;
  }
  const lines = [...byLine].sort(([first], [second]) => first - second).map(([, line]) => line);
  return { lines, turns, diagnostics, placeOf };
}

function readDirective(written: string, file: string, line: number): Directive | undefined {
  const [head, word] = DIRECTIVE.exec(written) ?? [];
  const verb = VERBS.find((each) => each === word?.toLowerCase());
  if (!head || !verb) return undefined;
  const [rest] = written.slice(head.length).split(';');
  const open = rest.includes('(') ? rest.indexOf('(') : rest.length;
  const place = { file, line, column: head.length - verb.length + 1, endLine: line, endColumn: written.length + 1 };
  return {
    verb,
    subject: rest.slice(0, open).trim(),
    pddl: rest.slice(open).trim(),
    indent: head.length + open,
    place,
  };
}
