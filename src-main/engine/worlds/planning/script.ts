import { type Diagnostic, type Place, startOfFile } from '../../pddl/diagnostic';
import type { Call } from '../../pddl/model';
import { readCalls } from '../../pddl/read-calls';

/** Dictated turns, one for each line that has a call. */
export interface Script {
  turns: Call[][];
  diagnostics: Diagnostic[];
  placeOf(call: Call): Place;
}

export function readScript(text: string, file: string): Script {
  const { model, diagnostics, locate } = readCalls(text, file);
  const placeOf = (call: Call): Place => locate(call) ?? startOfFile(file);
  const turns: Call[][] = [];
  let lastLine = 0;
  for (const call of model) {
    const { line, endLine } = placeOf(call);
    if (line > lastLine) turns.push([]);
    turns[turns.length - 1].push(call);
    lastLine = endLine;
  }
  return { turns, diagnostics, placeOf };
}
