import type { Diagnostic } from '../../../pddl/diagnostic';
import { type Domain, TOTAL_COST, type TypedName } from '../../../pddl/model';
import type { Occurrence } from '../../../pddl/syntax/read-result';
import { type AnalysedDocument, CLOCK_FUNCTIONS, PROJECT_FAMILY, type ProjectAnalysis } from '../analysis/analysis';
import { cursorIn, fragmentOf } from '../analysis/cursor';
import { occurrencesIn, occurrencesInSettings } from '../analysis/occurrences';

interface Summary {
  /** The names in use, each with its kind, such as `predicate at`. */
  used: Set<string>;
  declarations: Occurrence[];
}

const summaries = new WeakMap<Occurrence[], Summary>();

function summaryOf(occurrences: Occurrence[]): Summary {
  let summary = summaries.get(occurrences);
  if (!summary) {
    summary = { used: new Set(), declarations: [] };
    for (const occurrence of occurrences) {
      if (occurrence.kind === 'variable' || occurrence.kind === 'action') continue;
      if (occurrence.role === 'declaration') summary.declarations.push(occurrence);
      else summary.used.add(`${occurrence.kind} ${occurrence.name}`);
    }
    summaries.set(occurrences, summary);
  }
  return summary;
}

/** Declarations that nothing in their family uses: no level, problem, projection, script or setting. */
export function unusedNames(analysis: ProjectAnalysis): Diagnostic[] {
  return [...new Set(analysis.documents.map(({ family }) => family))].flatMap((family) => {
    const documents = analysis.family(family).filter(({ file }) => file !== analysis.unreadFile);
    const inSettings = family === PROJECT_FAMILY ? occurrencesInSettings(analysis) : [];
    const all = [...documents.map(occurrencesIn), inSettings].map(summaryOf);
    const domains = documents.filter((document): document is AnalysedDocument<Domain> => document.kind === 'domain');
    const parameters = new Set([
      ...domains.flatMap(parametersUsedIn),
      ...inSettings.map(({ action, name }) => `${action} ${name}`),
    ]);
    const isUsed = ({ kind, name }: Occurrence): boolean =>
      name === TOTAL_COST ||
      (analysis.hasClock && CLOCK_FUNCTIONS.includes(name)) ||
      all.some(({ used }) => used.has(`${kind} ${name}`));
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
