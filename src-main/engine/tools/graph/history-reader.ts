import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { z } from 'zod';
import type { Diagnostic, Place } from '../../pddl/diagnostic';
import type { Call } from '../../pddl/model';
import { readCalls } from '../../pddl/reading/read-calls';
import { HISTORY_FORMAT } from '../../regions/planning/inspection/history-file';

const turnSchema = z.object({
  level: z.int().positive(),
  actions: z.array(z.string()).default([]),
  change: z.unknown().optional(),
  anchor: z.boolean().optional(),
  covers: z.int().positive().optional(),
  get alibi(): z.ZodOptional<z.ZodArray<typeof turnSchema>> {
    return z.array(turnSchema).optional();
  },
});
const historySchema = z.object({
  format: z.literal(HISTORY_FORMAT, `this version of Alibi Studio reads only histories of format ${HISTORY_FORMAT}`),
  turns: z.array(turnSchema),
});

type JsonPath = (string | number)[];
type Located = { turn: z.infer<typeof turnSchema>; path: JsonPath };

export interface ReadHistory {
  turns: Call[][];
  /** Errors only. With one, there are no turns. */
  diagnostics: Diagnostic[];
  placeOf(call: Call): Place;
}

class HistoryFault extends Error {
  constructor(
    readonly at: JsonPath | number,
    message: string,
  ) {
    super(message);
  }
}

/** Reads a history file as the turns of one level: those that ran there, and the alibis of coarser ones. */
export function readHistory(text: string, file: string, level: number): ReadHistory {
  const paths = new Map<Call, JsonPath>();
  let root: Node | undefined;
  const placeAt = (at: JsonPath | number): Place => {
    const lines = text.slice(0, typeof at === 'number' ? at : offsetOf(root, at)).split(/\r\n?|\n/);
    const [line, column] = [lines.length, lines[lines.length - 1].length + 1];
    return { file, line, column, endLine: line, endColumn: column };
  };
  const placeOf = (call: Call): Place => placeAt(paths.get(call) ?? []);
  try {
    root = parseJson(text);
    const turns = turnsAt(level, validated(root)).map((turn) => callsOf(turn, paths));
    return { turns, diagnostics: [], placeOf };
  } catch (error) {
    const fault = error instanceof RangeError ? new HistoryFault(0, 'this is nested too deeply') : error;
    if (!(fault instanceof HistoryFault)) throw error;
    const diagnostic: Diagnostic = {
      ...placeAt(fault.at),
      severity: 'error',
      code: 'bad-history',
      message: fault.message,
    };
    return { turns: [], diagnostics: [diagnostic], placeOf };
  }
}

function parseJson(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replaceAll('\u00a0', ' '), errors, { allowTrailingComma: true });
  if (root && errors.length === 0) return root;
  throw new HistoryFault(errors[0]?.offset ?? 0, 'this is not JSON; "alibi simulate --history" writes a history');
}

function offsetOf(root: Node | undefined, path: JsonPath): number {
  if (!root || path.length === 0) return 0;
  return findNodeAtLocation(root, [...path])?.offset ?? offsetOf(root, path.slice(0, -1));
}

function validated(root: Node): Located[] {
  const { data, error } = historySchema.safeParse(getNodeValue(root));
  if (data) return data.turns.map((turn, index) => ({ turn, path: ['turns', index] }));
  const [{ path, message }] = error.issues;
  const key = path.findLast((part) => typeof part === 'string');
  throw new HistoryFault(path as JsonPath, key ? `"${key}": ${message}` : message);
}

/** Replaces coarser turns by their alibis, a level at a time, since one alibi may cover turns of several others. */
function turnsAt(level: number, roots: Located[]): Located[] {
  let turns = roots;
  const coarserLevels = (): number[] => turns.map(({ turn }) => turn.level).filter((number) => number < level);
  for (let coarser = coarserLevels(); coarser.length > 0; coarser = coarserLevels()) {
    turns = withAlibis(
      turns,
      coarser.reduce((lowest, number) => Math.min(lowest, number)),
    );
  }
  const finer = turns.find(({ turn }) => turn.level > level);
  if (!finer) return turns;
  const message = `this turn is of level ${finer.turn.level}, so it has no actions at level ${level}`;
  throw new HistoryFault(finer.path, message);
}

function withAlibis(turns: Located[], level: number): Located[] {
  const waiting: Located[] = [];
  const opened = turns.flatMap((located) => {
    const { turn, path } = located;
    if (turn.level !== level) return [located];
    waiting.push(located);
    if (!turn.alibi) return [];
    waiting.splice(-(turn.covers ?? 1));
    return turn.alibi.map((inner, index) => ({ turn: inner, path: [...path, 'alibi', index] }));
  });
  if (waiting.length === 0) return opened;
  const message = `this turn of level ${level} has no alibi yet; end the schedule with a finer level, as ${level + 1}:0`;
  throw new HistoryFault(waiting[0].path, message);
}

function callsOf({ turn, path }: Located, paths: Map<Call, JsonPath>): Call[] {
  if (turn.anchor) throw new HistoryFault(path, 'this turn is an anchor, which no actions explain');
  if (turn.change) throw new HistoryFault(path, 'this is a change from outside, which a plan cannot hold');
  return turn.actions.map((text, index) => {
    const at = [...path, 'actions', index];
    const { model, diagnostics } = readCalls(text, '');
    if (model.length !== 1 || diagnostics.some(({ severity }) => severity === 'error')) {
      throw new HistoryFault(at, 'expected one action with its objects, as "(move rover1 here there)"');
    }
    paths.set(model[0], at);
    return model[0];
  });
}
