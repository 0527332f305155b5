import {
  DOMAIN_SECTIONS,
  PROBLEM_SECTIONS,
  REPEATABLE_SECTIONS,
  UNSUPPORTED_REQUIREMENTS,
  UNSUPPORTED_SECTIONS,
} from '../../keywords';
import { SUPPORTED_REQUIREMENTS } from '../../requirements';
import type { Span } from '../../syntax/line-index';
import { headOf, type List, openingOf, type SyntaxNode } from '../../syntax/syntax';
import type { ReadContext } from './read-context';
import { readName } from './typed-list';

export type DefinitionKind = 'domain' | 'problem' | 'projection';

const KINDS = ['domain', 'problem', 'projection'];
const SINGLE = [':domain', ':goal', ':metric'];

function isEmptyFormula(node: SyntaxNode): boolean {
  return node.kind === 'list' && node.items.length === (headOf(node) === 'and' ? 1 : 0);
}

/** `(define (KIND NAME) SECTION ...)`, with its sections by keyword. They may come in any order. */
export class Definition {
  name = 'unnamed';
  /** `(KIND NAME)`; unset where the file is no definition of this kind. */
  header: List | undefined;
  span: Span = { start: 0, end: 0 };
  private readonly byKeyword = new Map<string, List[]>();

  constructor(
    private readonly reading: ReadContext,
    private readonly kind: DefinitionKind,
    private readonly keywords: readonly string[],
  ) {
    const root = this.findRoot();
    if (!root) return;
    this.span = root;
    const header: SyntaxNode | undefined = root.items[1];
    const found = headOf(header) ?? '';
    if (found !== kind && KINDS.includes(found)) {
      reading.error(header, 'wrong-file', `expected a ${kind}, but this file defines a ${found}`);
      return;
    }
    if (header?.kind === 'list' && found === kind && header.items.length === 2) {
      this.header = header;
      this.name = readName(reading, header.items[1], `a ${kind}`)?.text ?? this.name;
    } else reading.expected(header ?? root, `(${kind} NAME) after "define"`);
    for (const node of root.items.slice(found.startsWith(':') ? 1 : 2)) this.addSection(node);
  }

  sections(keyword: string): List[] {
    return this.byKeyword.get(keyword) ?? [];
  }

  /** What follows the keyword, for each section of that name. */
  contents(keyword: string): SyntaxNode[][] {
    return this.sections(keyword).map((section) => section.items.slice(1));
  }

  private findRoot(): List | undefined {
    const { reading, kind } = this;
    // Files from the Lisp years start with (in-package ...).
    const roots = reading.tree.roots.filter((node) => headOf(node) !== 'in-package');
    const definitions = roots.filter((node): node is List => headOf(node) === 'define');
    const root = definitions.find((node) => headOf(node.items[1]) === kind) ?? definitions.at(0);
    // A domain and its problem may share a file.
    const isOfOtherKind = (node: SyntaxNode): boolean =>
      node.kind === 'list' &&
      headOf(node) === 'define' &&
      headOf(node.items[1]) !== kind &&
      KINDS.includes(headOf(node.items[1]) ?? '');
    const stray = roots.find((node) => node !== root && !isOfOtherKind(node));
    const shape = `(define (${kind} NAME) ...)`;
    if (stray && root) {
      reading.error(openingOf(stray), 'syntax', `this stands outside the ${shape}; a comment starts with ";"`);
    } else if (stray) reading.expected(stray, shape);
    else if (!root) reading.error(this.span, 'syntax', `the file is empty: expected ${shape}`);
    return root;
  }

  private addSection(node: SyntaxNode): undefined {
    const { reading } = this;
    const head = node.kind === 'list' ? node.items.at(0) : undefined;
    if (node.kind === 'word' || head?.kind !== 'word') return reading.expected(node, 'a section, as (:KEYWORD ...)');
    const keyword = head.text;
    if (keyword === ':constraints' && node.items.slice(1).every(isEmptyFormula)) return;
    const feature = UNSUPPORTED_SECTIONS.get(keyword);
    if (feature) return reading.unsupported(node, feature);
    if (keyword === ':length') return reading.warn(head, 'ignored', ':length is obsolete and has no effect');
    if (!this.keywords.includes(keyword)) {
      const misplaced = DOMAIN_SECTIONS.includes(keyword) || PROBLEM_SECTIONS.includes(keyword);
      const message = misplaced ? `a ${this.kind} has no ${keyword} section` : `unknown section "${keyword}"`;
      const before = reading.diagnostics.length;
      reading.unknown(head, { code: 'unknown-keyword', message }, this.keywords);
      // Reading a misspelt section as the one meant spares an error for each name that it declares.
      const meant = reading.diagnostics[before].data?.suggestion;
      if (meant) this.file(meant, node);
      return;
    }
    if (this.byKeyword.has(keyword) && !REPEATABLE_SECTIONS.includes(keyword)) {
      const severity = SINGLE.includes(keyword) ? 'error' : 'warning';
      reading.report(severity, head, 'duplicate-section', `there is already a ${keyword} section`);
    }
    this.file(keyword, node);
  }

  private file(keyword: string, section: List): void {
    const sections = this.byKeyword.get(keyword);
    if (sections) sections.push(section);
    else this.byKeyword.set(keyword, [section]);
  }
}

export function readRequirements(reading: ReadContext, definition: Definition): string[] {
  const requirements = new Set<string>();
  for (const node of definition.contents(':requirements').flat()) {
    if (node.kind === 'list') {
      reading.expected(node, 'a requirement such as :strips');
      continue;
    }
    const feature = UNSUPPORTED_REQUIREMENTS.get(node.text);
    if (feature) reading.warn(node, 'unsupported-requirement', `${node.text}: ${feature} are not supported`);
    else if (!SUPPORTED_REQUIREMENTS.includes(node.text)) {
      const message = `unknown requirement "${node.text}"`;
      reading.unknown(node, { severity: 'warning', code: 'unknown-requirement', message }, SUPPORTED_REQUIREMENTS);
      continue;
    }
    requirements.add(node.text);
  }
  return [...requirements];
}
