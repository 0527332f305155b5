import { type Diagnostic, hasErrors } from '../../../pddl/diagnostic';
import { type Domain, type Problem, TOTAL_COST, type TypedName } from '../../../pddl/model';
import { objectIndex } from '../../../pddl/object-index';
import type { NameKind, Occurrence, Read } from '../../../pddl/syntax/read-result';
import { headOf, type List, wordText } from '../../../pddl/syntax/syntax';
import { type AnalysedDocument, CLOCK_FUNCTIONS, PROJECT_FAMILY, type ProjectAnalysis } from '../analysis/analysis';
import { cursorIn, fragmentOf } from '../analysis/cursor';
import { occurrencesIn, occurrencesInSettings } from '../analysis/occurrences';

interface Summary {
  /** The names in use, by their kind. */
  used: Map<NameKind, Set<string>>;
  declarations: Occurrence[];
}

const summaries = new WeakMap<object, Summary>();

function summaryOf(occurrences: Occurrence[]): Summary {
  let summary = summaries.get(occurrences);
  if (!summary) {
    summary = { used: new Map(), declarations: [] };
    for (const occurrence of occurrences) {
      if (occurrence.kind === 'variable' || occurrence.kind === 'action') continue;
      if (occurrence.role === 'declaration') summary.declarations.push(occurrence);
      else if (!summary.used.get(occurrence.kind)?.add(occurrence.name))
        summary.used.set(occurrence.kind, new Set([occurrence.name]));
    }
    summaries.set(occurrences, summary);
  }
  return summary;
}

function summaryOfDocument(document: AnalysedDocument): Summary {
  const { kind, read } = document;
  if (kind !== 'problem' || hasErrors(read.diagnostics)) return summaryOf(occurrencesIn(document));
  const summary = summaries.get(read) ?? summaryOfProblem(read as Read<Problem>);
  summaries.set(read, summary);
  return summary;
}

/** A large problem has too many occurrences to list. In a sound one, a word's place in its list tells what it names. */
function summaryOfProblem({ tree, model }: Read<Problem>): Summary {
  const [heads, terms] = [new Set<string>(), new Set<string>()];
  const visit = ({ items }: List): void => {
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (item.kind === 'list') visit(item);
      else (at === 0 ? heads : terms).add(item.text);
    }
  };
  const declared = objectIndex(model.objects);
  const declarations: Occurrence[] = [];
  const sections = tree.roots.flatMap((root) =>
    root.kind === 'list' && headOf(root.items[1]) === 'problem' ? root.items.slice(2) : [],
  );
  for (const section of sections) {
    if (section.kind === 'word' || headOf(section) === ':domain') continue;
    if (headOf(section) !== ':objects') visit(section);
    else
      section.items.forEach((item, at, items) => {
        if (item.kind === 'word' && declared.has(item.text) && wordText(items[at - 1]) !== '-')
          declarations.push({ kind: 'object', name: item.text, role: 'declaration', start: item.start, end: item.end });
      });
  }
  // A quantifier of the goal may name a type, and a function without arguments may lack its parentheses.
  const others = [...terms].filter((term) => !declared.has(term));
  const types = new Set([
    ...model.objects.flatMap((object) => object.types),
    ...others.map((word) => word.replace(/^-/, '')),
  ]);
  const used = new Map<NameKind, Set<string>>([
    ['object', terms],
    ['predicate', heads],
    ['function', new Set([...heads, ...others])],
    ['type', types],
  ]);
  return { used, declarations };
}

/** Declarations that nothing in their family uses: no level, problem, projection, script or setting. */
export function unusedNames(analysis: ProjectAnalysis): Diagnostic[] {
  return [...new Set(analysis.documents.map(({ family }) => family))].flatMap((family) => {
    const documents = analysis.family(family).filter(({ file }) => file !== analysis.unreadFile);
    const inSettings = family === PROJECT_FAMILY ? occurrencesInSettings(analysis) : [];
    const all = [...documents.map(summaryOfDocument), summaryOf(inSettings)];
    const domains = documents.filter((document): document is AnalysedDocument<Domain> => document.kind === 'domain');
    const parameters = new Set([
      ...domains.flatMap(parametersUsedIn),
      ...inSettings.map(({ action, name }) => `${action} ${name}`),
    ]);
    const isUsed = ({ kind, name }: Occurrence): boolean =>
      name === TOTAL_COST ||
      (analysis.hasClock && CLOCK_FUNCTIONS.includes(name)) ||
      all.some(({ used }) => used.get(kind)?.has(name));
    return [
      ...documents.flatMap((document, index) =>
        all[index].declarations.flatMap((declaration) =>
          isUsed(declaration) ? [] : unusedName(document, declaration),
        ),
      ),
      ...domains.flatMap((domain) => unusedParameters(analysis, domain, parameters)),
    ];
  });
}

function unusedName(document: AnalysedDocument, declaration: Occurrence): Diagnostic[] {
  const { kind, name, start } = declaration;
  // A type that is named only as a parent is declared by that very use.
  if (kind === 'type' && isParent(document, name)) return [];
  // An object can take part in actions without ever being named.
  const severity = kind === 'object' ? 'hint' : 'warning';
  const message = `the ${kind} "${name}" is never ${kind === 'object' ? 'named' : 'used'}`;
  const place = document.read.tree.lines.place({ start, end: declaration.end });
  return [{ ...place, severity, code: `unused-${kind}`, message, data: { name } }];
}

function isParent({ read }: AnalysedDocument, type: string): boolean {
  return (read.model as Domain).types.some(({ parents }) => parents.includes(type));
}

/** Lists the parameters in use, each with its action, such as `move ?from`. */
function parametersUsedIn(document: AnalysedDocument<Domain>): string[] {
  const fragment = fragmentOf(document);
  return occurrencesIn(document).flatMap(({ kind, role, name, start }) => {
    if (kind !== 'variable' || role !== 'use') return [];
    const title = cursorIn(fragment, start).frames[1]?.list.items[1];
    return title?.kind === 'word' ? [`${title.text} ${name}`] : [];
  });
}

/** The parameter that names who acts has a use even where no condition or effect has it. */
function unusedParameters(
  analysis: ProjectAnalysis,
  { read, lexicon }: AnalysedDocument<Domain>,
  used: Set<string>,
): Diagnostic[] {
  const agentTypes = (analysis.settings.nodeAt(['agents'])?.children ?? []).map(({ value }) =>
    String(value).toLowerCase(),
  );
  const isAgent = ({ types }: TypedName): boolean => lexicon.hierarchy.fits(types, agentTypes);
  return read.model.actions.flatMap((action) => {
    const agents = action.agents.length > 0 ? action.agents : [action.parameters.find(isAgent)?.name];
    return action.parameters.flatMap((parameter): Diagnostic[] => {
      const { name } = parameter;
      const place = agents.includes(name) || used.has(`${action.name} ${name}`) ? undefined : read.locate(parameter);
      const message = `"${action.name}" never uses its parameter ${name}`;
      return place ? [{ ...place, severity: 'warning', code: 'unused-parameter', message, data: { name } }] : [];
    });
  });
}
