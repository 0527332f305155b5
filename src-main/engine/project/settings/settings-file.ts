import { closest } from 'fastest-levenshtein';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { z } from 'zod';
import type { Diagnostic, Place, Severity } from '../../pddl/diagnostic';
import { LineIndex } from '../../pddl/syntax/line-index';
import { PROJECT_FILE, WORLD_KINDS } from '../source/source';
import { isPrototypeKey, unmarkedKey, withMarkedKeys, withUnmarkedKeys } from './prototype-keys';
import type { ProjectSettings } from './schema';
import { PROJECT_FORMAT } from './schema-parts';

export const MAX_JSON_DEPTH = 100;

/** Returns the offset at which the JSON nests too deeply for the recursive parser, if it does. */
export function offsetPastDepth(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|\/\/.*|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth = Math.max(depth - 1, 0);
    if (depth > MAX_JSON_DEPTH) return index;
  }
  return undefined;
}

export type SettingPath = (string | number)[];

const SYNTAX_ERRORS: Record<string, string> = {
  InvalidSymbol: 'this is not JSON; names and texts need straight double quotes',
  InvalidNumberFormat: 'this is not a number',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected ":" after the key',
  CommaExpected: 'expected "," before this',
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: 'expected the end of the file',
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this text has no closing quote',
  InvalidEscapeCharacter: 'this text has a bad escape; write paths with "/"',
};

/** A parsed alibi.json. It holds the settings if they have no errors, and knows the place of each in the text. */
export class SettingsFile<Settings = ProjectSettings> {
  readonly diagnostics: Diagnostic[] = [];
  readonly settings: Settings | undefined;
  private readonly text: string;
  private readonly lines: LineIndex;
  private readonly root: Node | undefined;

  constructor(
    text: string,
    private readonly schema: z.ZodType<Settings>,
  ) {
    this.text = withPlainSpaces(text);
    this.lines = new LineIndex(this.text, PROJECT_FILE);
    const errors: ParseError[] = [];
    const tooDeep = offsetPastDepth(this.text);
    if (tooDeep !== undefined) {
      this.report(this.placeAt(tooDeep, 1), 'json-syntax', `this is nested too deeply; the limit is ${MAX_JSON_DEPTH}`);
      return;
    }
    this.root = parseTree(this.text, errors, { allowTrailingComma: true });
    let lastLine = 0;
    for (const { error, offset, length } of errors) {
      const place = this.placeAt(offset, length);
      const message = SYNTAX_ERRORS[printParseErrorCode(error)] ?? 'this text has a character that JSON does not allow';
      if (place.line !== lastLine) this.diagnostics.push({ ...place, severity: 'error', code: 'json-syntax', message });
      lastLine = place.line;
    }
    if (this.root && errors.length === 0) this.settings = this.validate(this.root);
  }

  /** Returns the place of the value at a path or, if that is missing, of the nearest value around it. */
  placeOf(path: SettingPath): Place {
    const node = this.nodeAt(path);
    if (node) return this.placeAt(node.offset, node.children ? 1 : node.length);
    return path.length > 0 ? this.placeOf(path.slice(0, -1)) : this.placeAt(0, 0);
  }

  has(path: SettingPath): boolean {
    return this.nodeAt(path) !== undefined;
  }

  placeOfKey(path: SettingPath): Place {
    const key = this.nodeAt(path)?.parent?.children?.[0];
    return key ? this.placeAt(key.offset, key.length) : this.placeOf(path);
  }

  report(place: Place, code: string, message: string, severity: Severity = 'error'): void {
    this.diagnostics.push({ ...place, severity, code, message });
  }

  private validate(root: Node): Settings | undefined {
    const format: unknown = this.nodeAt(['format'])?.value;
    if (typeof format === 'number' && format > PROJECT_FORMAT) {
      const message = `this project has format ${format}, and this version of Alibi Studio reads only format ${PROJECT_FORMAT}`;
      this.report(this.placeOf(['format']), 'newer-format', message);
      return undefined;
    }
    const kind: unknown = this.nodeAt(['kind'])?.value;
    if (root.type === 'object' && !WORLD_KINDS.some((known) => known === kind)) {
      const fault = this.nodeAt(['kind']) ? 'this is not a kind of world' : '"kind" is missing';
      const known = WORLD_KINDS.map((each) => `"${each}"`).join(', ');
      this.report(this.placeOf(['kind']), 'bad-setting', `${fault}; expected one of ${known}`);
      return undefined;
    }
    this.reportRepeatedKeys(root);
    const needsMarks = hasPrototypeKey(root);
    const written: unknown = getNodeValue(root);
    const result = this.schema.safeParse(needsMarks ? withMarkedKeys(written) : written);
    for (const issue of result.error?.issues ?? []) this.reportIssue(issue);
    return needsMarks ? withUnmarkedKeys(result.data) : result.data;
  }

  private reportRepeatedKeys(node: Node): void {
    const seen = new Set<unknown>();
    for (const child of node.children ?? []) {
      const key = child.type === 'property' ? child.children?.[0] : undefined;
      if (key && seen.has(key.value)) {
        this.report(
          this.placeAt(key.offset, key.length),
          'repeated-key',
          `"${key.value}" is given twice; the last counts`,
          'warning',
        );
      }
      seen.add(key?.value);
      this.reportRepeatedKeys(child);
    }
  }

  private reportIssue(issue: z.core.$ZodIssue): void {
    const path = issue.path
      .filter((part) => typeof part !== 'symbol')
      .map((part) => (typeof part === 'string' ? unmarkedKey(part) : part));
    const inner = issue.code === 'invalid_union' ? nearestBranch(issue.errors) : [];
    if (inner.length > 0) {
      for (const each of inner) this.reportIssue({ ...each, path: [...path, ...each.path] });
      return;
    }
    if (issue.code === 'unrecognized_keys') {
      const known = keysAt(this.schema, path);
      for (const key of issue.keys.map(unmarkedKey)) {
        const nearest = known.length > 0 ? `; the nearest known key is "${closest(key, known)}"` : '';
        this.report(this.placeOfKey([...path, key]), 'unknown-key', `unknown key "${key}"${nearest}`);
      }
      return;
    }
    const name = path.length === 0 ? 'the project' : `"${z.core.toDotPath(path)}"`;
    const cause = issue.message.replace(/^(Invalid (input|option)|Too (small|big)): /, '');
    this.report(this.placeOf(path), 'bad-setting', this.nodeAt(path) ? `${name}: ${cause}` : `${name} is missing`);
  }

  private nodeAt(path: SettingPath): Node | undefined {
    return this.root && findNodeAtLocation(this.root, path);
  }

  private placeAt(offset: number, length: number): Place {
    return this.lines.place({ start: offset, end: offset + length });
  }
}

function hasPrototypeKey({ type, children = [] }: Node): boolean {
  return (type === 'property' && isPrototypeKey(String(children[0].value))) || children.some(hasPrototypeKey);
}

/**
 * Picks the faults to report for a value that can be written in several ways: those of the way that it comes nearest
 * to.
 */
function nearestBranch(branches: z.core.$ZodIssue[][]): z.core.$ZodIssue[] {
  const isOfOtherType = (issues: z.core.$ZodIssue[]): boolean =>
    issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0);
  const [nearest = []] = branches
    .filter((issues) => !isOfOtherType(issues))
    .sort((first, second) => first.length - second.length);
  const unknownKeys = nearest.filter(({ code }) => code === 'unrecognized_keys');
  return unknownKeys.length > 0 ? unknownKeys : nearest;
}

/** Replaces unusual white space outside strings with plain spaces, so that the JSON parser accepts it. */
export function withPlainSpaces(text: string): string {
  return text.replace(/"(?:[^"\\\n]|\\.)*"|[^\S \t\r\n]|\u200b/g, (match) => (match.length > 1 ? match : ' '));
}

/** The keys that the schema allows in the object at a path. */
function keysAt(root: z.ZodType, path: SettingPath): string[] {
  type Schema = z.core.JSONSchema.BaseSchema;
  let schemas: Schema[] = [z.toJSONSchema(root, { io: 'input', unrepresentable: 'any' })];
  const objects = (candidates: unknown[]): Schema[] =>
    candidates
      .filter((candidate): candidate is Schema => typeof candidate === 'object' && candidate !== null)
      .flatMap((schema) => [schema, ...objects([...(schema.anyOf ?? []), ...(schema.oneOf ?? [])])]);
  for (const part of path) {
    schemas = objects(
      schemas.flatMap((schema) => [schema.properties?.[part], schema.items, schema.additionalProperties]),
    );
  }
  return schemas.flatMap((schema) => Object.keys(schema.properties ?? {}));
}
