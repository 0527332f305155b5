import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Diagnostic, hasErrors } from '../diagnostic';
import type { Domain, Problem } from '../model';
import { printDomain, printProblem } from '../printing/print';
import { readDomain } from '../reading/read-domain';
import { readProblem } from '../reading/read-problem';
import { LineIndex } from '../syntax/line-index';
import type { Read } from '../syntax/read-result';
import { headOf, type SyntaxNode, wordText } from '../syntax/syntax';
import { MODEL_FORMAT, modelFileSchema } from './json-schema';

export interface PddlModel {
  domain: Domain;
  problem?: Problem;
}

export interface ModelFromJson {
  /** The model. It is absent if there was an error. */
  model?: PddlModel;
  diagnostics: Diagnostic[];
}

type JsonPath = (string | number)[];

export function modelToJson({ domain, problem }: PddlModel): string {
  return `${JSON.stringify({ format: MODEL_FORMAT, domain, problem }, null, 2)}\n`;
}

const KEY_OF_SECTION = new Map([
  [':types', 'types'],
  [':constants', 'constants'],
  [':predicates', 'predicates'],
  [':functions', 'functions'],
  [':derived', 'rules'],
  [':action', 'actions'],
  [':objects', 'objects'],
  [':init', 'facts'],
  [':goal', 'goal'],
  [':metric', 'metric'],
]);

/** The part of the JSON that a fault in the printed text comes from. */
function pathOfFault({ tree }: Read<unknown>, { line, column }: Diagnostic): JsonPath {
  const offset = tree.lines.offset(line, column);
  const itemsOf = (node: SyntaxNode | undefined): SyntaxNode[] => (node?.kind === 'list' ? node.items : []);
  const holdsFault = (node: SyntaxNode): boolean => node.start <= offset && offset < node.end;
  const sections = itemsOf(tree.roots[0]);
  const section = sections.find(holdsFault);
  const key = KEY_OF_SECTION.get(headOf(section) ?? '');
  if (!key) return [];
  if (key === 'actions' || key === 'rules') {
    return [key, sections.filter((other) => headOf(other) === headOf(section)).findIndex(holdsFault)];
  }
  if (key !== 'facts') return [key];
  const entries = itemsOf(section).filter((node) => wordText(node) === undefined);
  const keyOf = (entry: SyntaxNode | undefined): string => {
    if (headOf(entry) === '=') return 'values';
    return itemsOf(entry).at(-1)?.kind === 'list' ? 'intentions' : key;
  };
  const faulty = keyOf(entries.find(holdsFault));
  return [faulty, entries.filter((entry) => keyOf(entry) === faulty).findIndex(holdsFault)];
}

class JsonReader {
  readonly diagnostics: Diagnostic[] = [];
  private readonly lines: LineIndex;
  private root: Node | undefined;

  constructor(
    private readonly text: string,
    file: string,
  ) {
    this.lines = new LineIndex(text, file);
  }

  read(): PddlModel | undefined {
    let value: unknown;
    try {
      value = JSON.parse(this.text);
    } catch {
      return this.reportSyntax();
    }
    const parsed = modelFileSchema.safeParse(value);
    if (!parsed.success) {
      for (const { path, message } of parsed.error.issues) this.reportAt(path as JsonPath, 'bad-model', message);
      return undefined;
    }
    // Reading the printed model holds it to every rule that PDDL text is held to.
    const domain = this.checked('domain', readDomain(printDomain(parsed.data.domain), ''));
    if (!parsed.data.problem || hasErrors(this.diagnostics)) return { domain };
    return { domain, problem: this.checked('problem', readProblem(printProblem(parsed.data.problem), '', domain)) };
  }

  report(start: number, code: string, message: string): undefined {
    this.diagnostics.push({ ...this.lines.place({ start, end: start + 1 }), severity: 'error', code, message });
  }

  private checked<T>(key: string, read: Read<T>): T {
    for (const fault of read.diagnostics) {
      if (fault.severity === 'error') this.reportAt([key, ...pathOfFault(read, fault)], fault.code, fault.message);
    }
    return read.model;
  }

  private reportSyntax(): undefined {
    const errors: ParseError[] = [];
    parseTree(this.text, errors, { disallowComments: true });
    const cause = errors[0]
      ? printParseErrorCode(errors[0].error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'bad character';
    return this.report(errors[0]?.offset ?? 0, 'syntax', `not valid JSON: ${cause}`);
  }

  private reportAt(path: JsonPath, code: string, message: string): void {
    this.root ??= parseTree(this.text);
    let node: Node | undefined;
    for (let length = path.length; this.root && !node && length >= 0; length--) {
      node = findNodeAtLocation(this.root, path.slice(0, length));
    }
    const where = path
      .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
      .join('')
      .slice(1);
    this.report(node?.offset ?? 0, code, where ? `${where}: ${message}` : message);
  }
}

/** The inverse of `modelToJson`. Checks the shape first, then the meaning. */
export function modelFromJson(text: string, file: string): ModelFromJson {
  const reader = new JsonReader(text, file);
  let model: PddlModel | undefined;
  try {
    model = reader.read();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    reader.report(0, 'too-deep', 'the JSON is nested too deeply');
  }
  return { model: hasErrors(reader.diagnostics) ? undefined : model, diagnostics: reader.diagnostics };
}
