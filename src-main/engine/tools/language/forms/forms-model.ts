/**
 * This folder serves the window's forms: what they show, the edits that they make, and completion in their fields.
 * An edit is checked against the whole project before it is made.
 */

import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import type { Diagnostic, Place } from '../../../pddl/diagnostic';
import { type Domain, ROOT_TYPE, type Signature, type TypedName } from '../../../pddl/model';
import { agentsOf, objectsOfKinds } from '../../../project/agents';
import type { JsonPath } from '../../../project/json-edit';
import { settingsText } from '../../../project/loading/load';
import { type ProjectSettings, projectSchema } from '../../../project/settings/schema';
import { SettingsFile } from '../../../project/settings/settings-file';
import { PROJECT_FILE } from '../../../project/source/source';
import { type AnalysedDocument, PROJECT_FAMILY, type ProjectAnalysis } from '../analysis/analysis';
import { documentationOf } from '../analysis/doc-comment';

export type WordKind = 'type' | 'predicate' | 'function' | 'action';

/** A name that some level declares. Its place is where the finest of those levels does. */
export interface DeclaredWord {
  name: string;
  parameters: TypedName[];
  place?: Place;
  levels: number[];
  /** The comment beside its declaration. */
  documentation?: string;
}

export interface DeclaredType extends DeclaredWord {
  parents: string[];
  /** How many objects of the project's problem have this type or one below it. */
  count: number;
}

/** The agents that one schedule is for: those of a type, or one agent that a goal names. */
export interface AgentKind {
  name: string;
  /** The names under which a goal applies to all of them. */
  within: string[];
}

export interface FieldProblem extends Pick<Diagnostic, 'message' | 'severity'> {
  path: JsonPath;
}

export interface FormsModel {
  /** The settings with their defaults filled in. They are absent while `fault` keeps the file from being read. */
  settings?: ProjectSettings;
  fault?: Diagnostic;
  problems: FieldProblem[];
  types: DeclaredType[];
  predicates: (DeclaredWord & { isDerived: boolean })[];
  functions: DeclaredWord[];
  actions: DeclaredWord[];
  /** What `agents` may list: the types, or in an untyped domain the unary predicates. */
  kinds: string[];
  agentKinds: AgentKind[];
  agents: string[];
}

export function formsModel(analysis: ProjectAnalysis): FormsModel {
  const { lexicon, loaded } = analysis;
  const { settings, diagnostics } = new SettingsFile(settingsText(analysis.source), projectSchema);
  const objects = [...lexicon.objects.values()];
  const parentsOf = (name: string): string[] =>
    writtenLevels(analysis)
      .flatMap(({ read }) => read.model.types)
      .find((type) => type.name === name)?.parents ?? [];
  const types = declaredWords(analysis, 'type').map((type) => ({
    ...type,
    parents: parentsOf(type.name).filter((parent) => parent !== ROOT_TYPE),
    count: lexicon.hierarchy.namesOfType(objects, [type.name]).length,
  }));
  const predicates = declaredWords(analysis, 'predicate');
  const kinds = types.length > 0 ? types : predicates.filter(({ parameters }) => parameters.length === 1);
  return {
    settings,
    fault: settings ? undefined : diagnostics.find(({ severity }) => severity === 'error'),
    problems: fieldProblems(analysis),
    types,
    predicates: predicates.map((word) => ({ ...word, isDerived: lexicon.derived.has(word.name) })),
    functions: declaredWords(analysis, 'function'),
    actions: declaredWords(analysis, 'action'),
    kinds: kinds.map(({ name }) => name),
    agentKinds: settings ? agentKindsOf(analysis, settings) : [],
    agents: loaded.project
      ? [...agentsOf(loaded.project)]
      : lexicon.hierarchy.namesOfType(objects, settings?.agents ?? []),
  };
}

/** Lists the domains that the designer has written, the finest first. That of an errand level is only a copy. */
export function writtenLevels({ levels, unreadFile }: ProjectAnalysis): AnalysedDocument<Domain>[] {
  return levels.flatMap((level) => (level && level.file !== unreadFile ? [level] : [])).reverse();
}

/** Lists the diagnostics of alibi.json by the setting that each is about. */
export function fieldProblems(analysis: ProjectAnalysis): FieldProblem[] {
  const { root, lines } = analysis.settings;
  return analysis.loaded.diagnostics.flatMap(({ file, line, column, message, severity }) => {
    const node = file === PROJECT_FILE && root ? findNodeAtOffset(root, lines.offset(line, column), true) : undefined;
    return node ? [{ path: getNodePath(node), message, severity }] : [];
  });
}

function declaredWords(analysis: ProjectAnalysis, kind: WordKind): DeclaredWord[] {
  const words = new Map<string, DeclaredWord>();
  for (const { read, level } of writtenLevels(analysis)) {
    const named = read.occurrences().filter((each) => each.kind === kind);
    const declared: Signature[] =
      kind === 'type' ? read.model.types.map(({ name }) => ({ name, parameters: [] })) : read.model[`${kind}s`];
    for (const { name, parameters } of declared) {
      const mentions = named.filter((each) => each.name === name);
      const span = mentions.find(({ role }) => role === 'declaration') ?? mentions.at(0);
      const documentation = kind === 'type' ? undefined : documentationOf(analysis, PROJECT_FAMILY, kind, name);
      const place = span && read.tree.lines.place(span);
      const word = words.get(name) ?? { name, parameters, place, levels: [], documentation };
      word.levels.push(level ?? 1);
      words.set(name, word);
    }
  }
  words.delete(ROOT_TYPE);
  return [...words.values()];
}

function agentKindsOf(analysis: ProjectAnalysis, { agents, goals }: ProjectSettings): AgentKind[] {
  const { hierarchy, objects } = analysis.lexicon;
  const actors = writtenLevels(analysis)
    .flatMap(({ read }) => read.model.actions)
    .flatMap((action) => action.parameters.filter(({ name }) => action.agents.includes(name)))
    .flatMap(({ types }) => types);
  const acting = [...agents, ...actors];
  const types = analysis.lexicon.names('type').filter((type) => hierarchy.fits([type], acting));
  const names = [...new Set([...agents, ...types, ...goals.map((goal) => goal.agents)])];
  const finest = analysis.loaded.project?.levels.at(-1);
  return names.map((name) => {
    const object = hierarchy.declares(name) ? undefined : objects.get(name);
    const above = (object?.types ?? [name]).flatMap((type) => [...hierarchy.lineage(type)]);
    const marks = object && finest ? names.filter((kind) => objectsOfKinds(finest, [kind]).includes(name)) : [];
    return { name, within: [...new Set([name, ...above, ...marks])] };
  });
}
