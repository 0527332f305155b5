import { nearestName } from '../../../base/nearest-name';
import type { Diagnostic, DiagnosticData, Severity } from '../../diagnostic';
import type { Domain, Signature, TypedName } from '../../model';
import { impliedRequirements } from '../../requirements';
import type { Span } from '../../syntax/line-index';
import { parse } from '../../syntax/parse';
import type { NameKind, Occurrence, Read } from '../../syntax/read-result';
import { openingOf, type SyntaxNode, type SyntaxTree, type Word } from '../../syntax/syntax';
import { TypeHierarchy } from '../../type-hierarchy';
import { NodeSpans } from './node-spans';

/** Each search for a near name looks at every declared one, so only this many are made in a file. */
const SUGGESTION_LIMIT = 100;

export interface BoundVariable {
  variable: TypedName;
  binder: Span | undefined;
}

/** The state of reading one file: what is declared so far, and what has been found. */
export class ReadContext {
  readonly diagnostics: Diagnostic[] = [];
  types = new TypeHierarchy({ types: [] });
  typeNames: string[] = [];
  readonly objects = new Map<string, TypedName>();
  readonly predicates = new Map<string, Signature>();
  readonly functions = new Map<string, Signature>();
  readonly derived = new Set<string>();
  readonly variables = new Map<string, BoundVariable>();
  /** Names whose declaration was refused. Their uses draw no further errors. */
  readonly refused = new Set<string>();
  /** The declared requirements. This is absent if the file has no `:requirements` to check against. */
  requirements: Set<string> | undefined;

  readonly spans = new NodeSpans();
  private suggestions = 0;

  constructor(
    readonly tree: SyntaxTree,
    /** Set only when occurrences are wanted. */
    private readonly occurrences?: Occurrence[],
  ) {}

  /** Makes a domain's declarations known. */
  adopt(domain: Domain): void {
    this.setTypes(domain);
    for (const constant of domain.constants) this.objects.set(constant.name, constant);
    for (const predicate of domain.predicates) this.predicates.set(predicate.name, predicate);
    for (const signature of domain.functions) this.functions.set(signature.name, signature);
    for (const rule of domain.rules) this.derived.add(rule.name);
  }

  setTypes(domain: Pick<Domain, 'types'>): void {
    this.types = new TypeHierarchy(domain);
    this.typeNames = domain.types.map((type) => type.name);
  }

  /** Remembers where a node of the model was written. */
  at<const T extends object>(span: Span, node: T): T {
    this.spans.add(node, span);
    return node;
  }

  spanOf(node: object): Span | undefined {
    return this.spans.of(node);
  }

  note(word: Word, kind: NameKind, role: Occurrence['role'], details?: Partial<Occurrence>): void {
    this.occurrences?.push({ kind, name: word.text, role, start: word.start, end: word.end, ...details });
  }

  get isTracing(): boolean {
    return this.occurrences !== undefined;
  }

  report(severity: Severity, span: Span, code: string, message: string, data?: DiagnosticData): undefined {
    this.diagnostics.push({ ...this.tree.lines.place(span), severity, code, message, ...(data && { data }) });
  }

  error(span: Span, code: string, message: string, data?: DiagnosticData): undefined {
    this.report('error', span, code, message, data);
  }

  warn(span: Span, code: string, message: string, data?: DiagnosticData): undefined {
    this.report('warning', span, code, message, data);
  }

  expected(node: SyntaxNode, what: string): undefined {
    const found = node.kind === 'word' ? `, not "${node.text}"` : '';
    this.error(openingOf(node), 'syntax', `expected ${what}${found}`);
  }

  unsupported(node: SyntaxNode, feature: string): undefined {
    const { start, end } = openingOf(node);
    const keyword = this.tree.text.slice(start, end).replace(/^\(\s*/, '');
    this.error({ start, end }, 'unsupported', `${keyword}: ${feature} are not supported`);
  }

  /** Reports an unknown word, with the nearest of `known`. */
  unknown(
    word: Word,
    fault: { code: string; message: string; severity?: Severity; data?: DiagnosticData },
    known: Iterable<string>,
  ): undefined {
    const suggestion = this.suggestions++ < SUGGESTION_LIMIT ? nearestName(word.text, known) : undefined;
    const message = suggestion ? `${fault.message}; did you mean "${suggestion}"?` : fault.message;
    const data = { name: word.text, ...(suggestion && { suggestion }), ...fault.data };
    this.report(fault.severity ?? 'error', word, fault.code, message, data);
  }

  /** Warns of a feature that is used but not declared, once for each file. */
  need(requirement: string, node: SyntaxNode): void {
    if (!this.requirements || this.requirements.has(requirement)) return;
    for (const implied of impliedRequirements([requirement])) this.requirements.add(implied);
    this.warn(openingOf(node), 'missing-requirement', `this needs ${requirement} in :requirements`, { requirement });
  }
}

/**
 * Parses `text` and builds a model from it with `build`. If the occurrences are asked for later, `build` runs a second
 * time.
 */
export function readWith<T>(text: string, file: string, build: (reading: ReadContext) => T): Read<T> {
  const tree = parse(text, file);
  const reading = new ReadContext(tree);
  const model = build(reading);
  const diagnostics = [...tree.diagnostics, ...reading.diagnostics];
  let occurrences: Occurrence[] | undefined;
  return {
    model,
    tree,
    diagnostics: diagnostics.sort((a, b) => a.line - b.line || a.column - b.column),
    locate: reading.spans.locator(tree.lines),
    occurrences() {
      if (!occurrences) {
        occurrences = [];
        build(new ReadContext(tree, occurrences));
        occurrences.sort((a, b) => a.start - b.start);
      }
      return occurrences;
    },
  };
}
