import {
  ACTION_FIELDS,
  ASSIGNMENTS,
  AXIOM_FIELDS,
  COMPARATORS,
  DOMAIN_SECTIONS,
  PROBLEM_SECTIONS,
  PROJECTION_SECTIONS,
  REPEATABLE_SECTIONS,
} from '../../../pddl/keywords';
import { ROOT_TYPE, type Signature, type TypedName } from '../../../pddl/model';
import { printTypedNames, typesText } from '../../../pddl/printing/print';
import { SUPPORTED_REQUIREMENTS } from '../../../pddl/requirements';
import { headOf, wordText } from '../../../pddl/syntax/syntax';
import { PROJECT_FAMILY, type ProjectAnalysis } from '../analysis/analysis';
import {
  type Cursor,
  type CursorFrame,
  calleeKinds,
  calleeOf,
  cursorAt,
  isInComment,
  variablesInScope,
} from '../analysis/cursor';
import { documentationOf } from '../analysis/doc-comment';
import { fieldAt, type GrammarRole, roleOfItem } from '../analysis/grammar';
import type { CalleeKind } from '../analysis/lexicon';
import type { Completion, Completions, TextPosition } from '../analysis/results';
import { escapeSnippet, FILE_SNIPPETS, KEYWORDS } from './keyword-help';
import { completeSetting } from './settings-completion';
import { shortlist } from './shortlist';

const CONDITION_WORDS = ['and', 'not', 'or', 'imply', 'exists', 'forall', ...COMPARATORS];
const HEAD_WORDS: Partial<Record<GrammarRole, readonly string[]>> = {
  condition: CONDITION_WORDS,
  formula: [...CONDITION_WORDS, 'when', ...ASSIGNMENTS],
  effect: ['and', 'not', 'when', 'forall', ...ASSIGNMENTS],
  fact: ['='],
  either: ['either'],
};
const SECTIONS: Record<string, string[]> = {
  domain: DOMAIN_SECTIONS,
  problem: PROBLEM_SECTIONS,
  projection: PROJECTION_SECTIONS,
};
const TYPED_SECTIONS = [':types', ':constants', ':objects'];

export function complete(analysis: ProjectAnalysis, position: TextPosition): Completions | undefined {
  const cursor = cursorAt(analysis, position);
  if (!cursor) return analysis.isSettings(position.file) ? completeSetting(analysis, position) : undefined;
  if (isInComment(cursor)) return undefined;
  const { fragment, offset, word } = cursor;
  const typed = word ? fragment.tree.text.slice(word.start, offset) : '';
  const items = new Completer(analysis, cursor).items();
  return shortlist(items, typed, fragment.place(word ?? { start: offset, end: offset }));
}

function plain(label: string, kind: Completion['kind'], detail?: string): Completion {
  return { label, kind, detail, insert: escapeSnippet(label) };
}

class Completer {
  private readonly variables: TypedName[];

  constructor(
    private readonly analysis: ProjectAnalysis,
    private readonly cursor: Cursor,
  ) {
    this.variables = variablesInScope(cursor);
  }

  items(): Completion[] {
    const { frames, fragment, offset } = this.cursor;
    const outermost = fragment.roleAt(offset);
    const frame = frames.at(-1);
    if (!frame) return outermost === 'definition' && fragment.tree.roots.some(headOf) ? [] : this.lists(outermost);
    const { list, role, index } = frame;
    if (index > 0) return this.argumentsIn(frame);
    // Where arguments are written already, only the name is replaced.
    const hasArguments = list.items.length > (this.cursor.word ? 1 : 0) && list.closed;
    return this.heads(role).map((item) => (hasArguments ? { ...item, insert: escapeSnippet(item.label) } : item));
  }

  /** Whole lists, for a place that has no parenthesis yet. */
  private lists(role: GrammarRole): Completion[] {
    const { fragment, offset, word } = this.cursor;
    // The reader drops a "(" that stands before another, as one that has just been typed may.
    if (fragment.tree.text[(word?.start ?? offset) - 1] === '(') return this.heads(role);
    return this.heads(role).map((item) => ({ ...item, insert: `(${item.insert})` }));
  }

  private heads(role: GrammarRole): Completion[] {
    const { fragment, frames } = this.cursor;
    if (role === 'definition') {
      return Object.entries(FILE_SNIPPETS).map(([kind, insert]) => ({
        label: `define ${kind}`,
        kind: 'snippet',
        insert,
      }));
    }
    if (role === 'header') return Object.keys(SECTIONS).map((kind) => plain(kind, 'keyword'));
    if (role === 'section') {
      const root = frames[0].list;
      const written = root.items.filter((item) => item !== frames[1]?.list).map(headOf);
      const sections = SECTIONS[Object.keys(SECTIONS).find((kind) => kind === headOf(root.items[1])) ?? 'domain'];
      return this.keywords(sections.filter((word) => REPEATABLE_SECTIONS.includes(word) || !written.includes(word)));
    }
    const isRuleBody = headOf(frames[1]?.list) === ':derived' && role === 'condition' && frames.length <= 3;
    const sum = isRuleBody && fragment.document?.kind === 'projection' ? ['sum'] : [];
    const callees = calleeKinds(role).flatMap((kind) => this.callees(kind, role));
    const intends = role === 'fact' && fragment.document?.kind === 'problem' ? ['intends'] : [];
    return [...callees, ...this.keywords([...(HEAD_WORDS[role] ?? []), ...sum, ...intends])];
  }

  private keywords(words: readonly string[]): Completion[] {
    return words.map((label) => {
      const keyword = KEYWORDS.get(label);
      return { label, kind: 'keyword', documentation: keyword?.help, insert: `${label} ${keyword?.rest ?? ''}` };
    });
  }

  /** Those for which every argument has a variable in scope come first. */
  private callees(kind: CalleeKind, role: GrammarRole): Completion[] {
    const { lexicon, document } = this.cursor.fragment;
    const isInAxiom = headOf(this.cursor.frames[1]?.list) === ':axiom';
    const isWritten = role === 'effect' || role === 'literal' || (role === 'fact' && !isInAxiom);
    return lexicon
      .callees(kind)
      .filter(({ name }) => !(isWritten && lexicon.derived.has(name)))
      .map((signature) => ({ signature, terms: this.likelyTerms(signature) }))
      .sort((a, b) => Number(a.terms.includes(undefined)) - Number(b.terms.includes(undefined)))
      .map(({ signature: { name, parameters }, terms }) => {
        const stops = parameters.map((it, index) => `\${${index + 1}:${escapeSnippet(terms[index] ?? it.name)}}`);
        const family = document?.family ?? PROJECT_FAMILY;
        return {
          label: name,
          kind,
          detail: printTypedNames(parameters),
          documentation: documentationOf(this.analysis, family, kind, name),
          insert: [escapeSnippet(name), ...stops].join(' '),
        };
      });
  }

  /** For each parameter a variable of its type, each used once, and by preference its namesake. */
  private likelyTerms({ parameters }: Signature): (string | undefined)[] {
    const { hierarchy } = this.cursor.fragment.lexicon;
    const free = new Set(this.variables);
    return parameters.map(({ name, types }) => {
      const fitting = [...free].filter((variable) => hierarchy.fits(variable.types, types));
      const chosen = fitting.find((variable) => variable.name === name) ?? fitting.at(0);
      if (chosen) free.delete(chosen);
      return chosen?.name;
    });
  }

  private argumentsIn(frame: CursorFrame): Completion[] {
    const { list, role, index } = frame;
    const { fragment } = this.cursor;
    const head = headOf(list) ?? '';
    const isTypedList =
      ['variables', 'signature', 'head'].includes(role) || [...TYPED_SECTIONS, ':action'].includes(head);
    if (role === 'either' || (isTypedList && wordText(list.items[index - 1]) === '-')) return this.types();
    if (role === 'section') return this.inSection(frame);
    if (isTypedList) return [];
    const callee = calleeOf(fragment.lexicon, list, role);
    if (callee) {
      const wanted = callee.overloads.flatMap(({ parameters }) => parameters[index - 1]?.types ?? []);
      return wanted.length > 0 ? this.terms(wanted) : [];
    }
    const inner = roleOfItem(list, role, index);
    if (head === '=' && role !== 'fact') return [...this.terms([ROOT_TYPE]), ...this.lists(inner)];
    return inner === 'unknown' ? this.terms([ROOT_TYPE]) : this.lists(inner);
  }

  private inSection({ list, index }: CursorFrame): Completion[] {
    const head = headOf(list) ?? '';
    const written = list.items.filter((item) => item !== this.cursor.word).map(wordText);
    const unwritten = (words: readonly string[]): string[] => words.filter((word) => !written.includes(word));
    if (head === ':requirements') return unwritten(SUPPORTED_REQUIREMENTS).map((word) => plain(word, 'keyword'));
    if (head === ':metric' && index === 1) return ['minimize', 'maximize'].map((word) => plain(word, 'keyword'));
    if (head === ':domain') {
      const names = this.analysis.documents.flatMap(({ kind, read }) =>
        kind === 'domain' ? [(read.model as { name: string }).name] : [],
      );
      return [...new Set(names)].map((name) => plain(name, 'value'));
    }
    if (head === ':action' && wordText(list.items[index - 1]) !== (fieldAt(list, index) ?? '')) {
      return index === 1 ? [] : this.keywords(unwritten(ACTION_FIELDS));
    }
    if (head === ':axiom' && !wordText(list.items[index - 1])?.match(/^:(?!axiom)/))
      return this.keywords(unwritten(AXIOM_FIELDS));
    return TYPED_SECTIONS.includes(head) ? [] : this.lists(roleOfItem(list, 'section', index));
  }

  private types(): Completion[] {
    const { fragment, word, frames } = this.cursor;
    // In :types, the word being typed is itself declared as a parent.
    const typing = headOf(frames.at(-1)?.list) === ':types' ? word?.text : undefined;
    return fragment.lexicon.names('type').flatMap((name) => (name === typing ? [] : [plain(name, 'type')]));
  }

  private terms(wanted: string[]): Completion[] {
    const { hierarchy, objects } = this.cursor.fragment.lexicon;
    const offer = (kind: 'variable' | 'object', { name, types }: TypedName): Completion =>
      plain(name, kind, typesText(types));
    const fitting = this.variables.filter(({ types }) => hierarchy.fits(types, wanted));
    const wider = this.variables.filter((it) => !fitting.includes(it) && hierarchy.overlap(it.types, wanted));
    return [
      ...[...fitting, ...wider].map((variable) => offer('variable', variable)),
      ...[...objects.values()].filter(({ types }) => hierarchy.fits(types, wanted)).map((it) => offer('object', it)),
    ];
  }
}
