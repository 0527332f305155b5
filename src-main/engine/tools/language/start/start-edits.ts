import { type Call, type FluentValue, ROOT_TYPE } from '../../../pddl/model';
import { normalName } from '../../../pddl/syntax/scanner';
import { withJsonValue } from '../../../project/json-edit';
import { settingsText } from '../../../project/loading/load';
import { foldName } from '../../../project/settings/scene-schema';
import { PROJECT_FILE } from '../../../project/source/source';
import { whereaboutsOf } from '../../../project/whereabouts';
import { layOutScene, spacingOf } from '../../../scene/layout/layout';
import type { GroundPoint } from '../../../scene/scene';
import { PROJECT_FAMILY, type ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal } from '../analysis/results';
import { mentionsOf } from '../analysis/symbols';
import { type FileRewrite, refusalOf } from '../forms/checked-edit';
import { faultOfNewName } from '../rename';
import { firstFacts } from './first-facts';
import { joining, linksAt, parting, placing } from './placing';
import { changedProblem, type ProblemChange } from './problem-text';
import { type BuildRole, type StartState, startOf } from './start-state';

/** One change of how a site starts. Points are in the site's own coordinates. */
export type StartEdit =
  /** A place needs `at`. An agent or a thing starts at `place`, or else stands alone at `at`. */
  | { kind: 'add'; role: BuildRole; name: string; type: string; at?: GroundPoint; place?: string; like?: string }
  | { kind: 'move'; name: string; place: string }
  | { kind: 'join' | 'part'; from: string; to: string }
  | { kind: 'remove'; name: string }
  | { kind: 'rename'; name: string; to: string }
  /** Adds and removes facts, and sets numbers, on behalf of the object `name`. */
  | { kind: 'state'; name: string; add: Call[]; remove: Call[]; set: FluentValue[] };

export interface StartRewrite {
  rewrites: FileRewrite[];
  /** What else the edit did, where that may surprise. */
  note?: string;
}

/** What can be added to a site, and the file that it would be written to. */
export type BuildChoices = Record<BuildRole, { type: string; freeName: string }[]> & { file: string };

type Plan = ProblemChange & { note?: string };

/** A larger map is left to the layout, since its positions would swamp alibi.json. */
const MOST_PINNED = 200;

export function buildChoices(analysis: ProjectAnalysis, { site }: { site: number }): BuildChoices | EditRefusal {
  const start = startOf(analysis, site);
  if ('refusal' in start) return start;
  const taken = start.interpretation.roles;
  const [place, agent, thing] = (['place', 'agent', 'thing'] as const).map((role) =>
    start.kindsOf(role).map((type) => {
      let number = 1;
      while (taken.has(`${type}-${number}`)) number++;
      return { type, freeName: `${type}-${number}` };
    }),
  );
  return { place, agent, thing, file: start.document.file };
}

/** Returns the files as an edit leaves them. It is refused if it would give the project an error. */
export function editStart(
  analysis: ProjectAnalysis,
  { site, edit }: { site: number; edit: StartEdit },
): StartRewrite | EditRefusal {
  const start = startOf(analysis, site);
  if ('refusal' in start) return start;
  const named = edit.kind === 'add' ? [edit.place, edit.like] : 'from' in edit ? [edit.from, edit.to] : [edit.name];
  const stranger = [...named, edit.kind === 'move' ? edit.place : undefined].find(
    (name) => name && !start.types.has(name),
  );
  if (stranger) return { refusal: `${start.document.file} does not declare ${stranger}` };
  if (edit.kind === 'rename') return renamed(analysis, edit.name, edit.to);
  const plan = planOf(analysis, start, edit);
  if ('refusal' in plan) return plan;
  const texts = new Map([
    [start.document.file, changedProblem(start.document, plan)],
    [PROJECT_FILE, changedSettings(analysis, start, edit, plan)],
  ]);
  const outcome = checked(analysis, texts);
  if (!('refusal' in outcome)) return { ...outcome, note: plan.note };
  return edit.kind === 'remove' ? { refusal: `${edit.name} is still needed, or else: ${outcome.refusal}` } : outcome;
}

function checked(analysis: ProjectAnalysis, texts: Map<string, string>): StartRewrite | EditRefusal {
  const textOf = (file: string): string =>
    file === PROJECT_FILE ? settingsText(analysis.source) : analysis.source.files[file];
  const rewrites = [...texts]
    .map(([file, after]) => ({ file, before: textOf(file), after }))
    .filter(({ before, after }) => before !== after);
  const edited = rewrites.reduce((each, { file, after }) => each.withFile(file, after), analysis);
  return refusalOf(analysis, edited) ?? { rewrites };
}

function planOf(
  analysis: ProjectAnalysis,
  start: StartState,
  edit: Exclude<StartEdit, { kind: 'rename' }>,
): Plan | EditRefusal {
  switch (edit.kind) {
    case 'add':
      return addition(analysis, start, edit);
    case 'move':
      return { ...placing(start, { name: edit.name, types: start.typesOf(edit.name) }, edit.place), beside: edit.name };
    case 'join':
      return joining(start, edit.from, edit.to);
    case 'part':
      return parting(start, edit.from, edit.to);
    case 'remove':
      return removal(start, edit.name);
    case 'state':
      return stating(start, edit);
  }
}

/** A fact that puts the object at a place moves it there, so that it never starts at two. */
function stating(
  start: StartState,
  { name, add, remove, set }: Extract<StartEdit, { kind: 'state' }>,
): Plan | EditRefusal {
  const plain = { add, remove, set, beside: name };
  const place = add.length === 1 && add[0].terms.length === 2 ? add[0].terms.find((term) => term !== name) : undefined;
  if (place === undefined) return plain;
  const { roles } = start.interpretation;
  const types = start.typesOf(name);
  const position =
    roles.get(place) === 'place' && roles.get(name) !== 'place' && start.positionFor(types, start.typesOf(place), name);
  if (!position || position.name !== add[0].name || start.isFixed(position.name)) return plain;
  const moved = placing(start, { name, types }, place);
  return 'refusal' in moved ? moved : { ...plain, add: [...add, ...moved.add], remove: [...remove, ...moved.remove] };
}

function spelled(typed: string): string {
  return normalName(typed.trim().replace(/\s+/g, '-'));
}

function addition(
  analysis: ProjectAnalysis,
  start: StartState,
  { role, type, place, like, name: typed }: Extract<StartEdit, { kind: 'add' }>,
): Plan | EditRefusal {
  const name = spelled(typed);
  const refusal = faultOfNewName(analysis, 'object', name);
  if (refusal) return { refusal };
  if (!start.kindsOf(role).includes(type)) return { refusal: `"${type}" is no type of ${role}` };
  const types = [start.hierarchy.declares(type) ? type : ROOT_TYPE];
  const sameKind = start.withRole(role).filter((each) => start.kindOf(each) === type);
  const peers = like !== undefined ? [like] : sameKind.length > 0 || role !== 'agent' ? sameKind : start.withRole(role);
  const { facts, values } = firstFacts(start, { name, types, role }, peers);
  const declare = { name, types };
  if (place === undefined) return { declare, add: facts, set: values };
  const placed = placing(start, { name, types, like: peers.at(-1) }, place);
  if ('refusal' in placed) return placed;
  const decided = [...placed.add, ...whereaboutsOf(start.project).areas].map((each) => each.name);
  const others = facts.filter((fact) => !decided.includes(fact.name));
  return { declare, add: [...placed.add, ...others], remove: placed.remove, set: values };
}

/** Whoever starts at a place that is removed goes to one next to it. */
function removal(start: StartState, name: string): Plan | EditRefusal {
  if (!start.problem.objects.some((object) => object.name === name))
    return { refusal: `${name} is a constant of the domain, so remove it there` };
  const { roles } = start.interpretation;
  if (roles.get(name) !== 'place')
    return { ...placing(start, { name, types: start.typesOf(name) }, undefined), undeclare: name };
  const refuge = [...linksAt(start, name).flatMap(({ terms }) => terms), ...start.withRole('place')].find(
    (place) => place !== name,
  );
  const plan = { undeclare: name, add: [] as Call[], remove: [] as Call[] };
  const moved: string[] = [];
  for (const { name: predicate, terms } of start.problem.facts) {
    const other = terms.length === 2 && terms.includes(name) ? terms.find((term) => term !== name) : undefined;
    if (other === undefined || refuge === undefined || roles.get(other) === 'place') continue;
    const object = { name: other, types: start.typesOf(other) };
    if (start.positionFor(object.types, start.typesOf(name), other)?.name !== predicate) continue;
    if (roles.get(other) !== 'agent' && roles.get(other) !== 'thing') continue;
    const change = placing(start, object, refuge);
    if ('refusal' in change) return { refusal: `${other} starts at ${name}. Move it first` };
    plan.add.push(...change.add.filter((fact) => !fact.terms.includes(name)));
    plan.remove.push(...change.remove);
    moved.push(other);
  }
  const who = moved.length > 3 ? `${moved.length} agents and things` : moved.join(', ');
  return { ...plan, note: moved.length > 0 ? `${who} will start at ${refuge}.` : undefined };
}

/**
 * The layout follows the paths, so an edit of the map first writes down where the places are and how large. Names that the
 * problem of another site has too are left alone, since all sites share these settings.
 */
function changedSettings(analysis: ProjectAnalysis, start: StartState, edit: StartEdit, plan: Plan): string {
  const { project } = start;
  const { positions, objects, spacing } = project.settings.scene;
  const problems = analysis.family(PROJECT_FAMILY).filter((each) => each.kind === 'problem' && each !== start.document);
  const sites = new Set(project.geography.sites.map((site) => site.project.settings.problem));
  const others = problems.filter(({ file }) => sites.has(file)).flatMap(({ read }) => read.occurrences());
  const isOwn = (name: string): boolean => !others.some((each) => each.kind === 'object' && each.name === name);
  let text = settingsText(analysis.source);
  const write = (path: string[], value: unknown): void => {
    text = withJsonValue(text, ['scene', ...path], value);
  };
  const isPlace =
    edit.kind === 'add'
      ? edit.role === 'place'
      : plan.undeclare !== undefined && start.interpretation.roles.get(plan.undeclare) === 'place';
  if (isPlace || edit.kind === 'join' || edit.kind === 'part') {
    const stated = new Set(Object.keys(positions).map(foldName));
    const loose = new Set(start.withRole('place').filter((name) => !stated.has(name) && name !== plan.undeclare));
    if (loose.size <= MOST_PINNED) {
      if (spacing === undefined && sites.size === 1) write(['spacing'], tenths(spacingOf(project)));
      for (const { name, home } of loose.size > 0 ? layOutScene(project).objects : [])
        if (loose.has(name) && isOwn(name)) write(['positions', name], home.map(tenths));
    }
  }
  if (edit.kind === 'add' && edit.at && plan.declare) write(['positions', plan.declare.name], edit.at.map(tenths));
  if (plan.undeclare !== undefined && isOwn(plan.undeclare)) {
    for (const [key, table] of Object.entries({ positions, objects }))
      for (const name of Object.keys(table)) if (foldName(name) === plan.undeclare) write([key, name], undefined);
  }
  return text;
}

function tenths(metres: number): number {
  return Math.round(metres * 10) / 10 + 0;
}

function renamed(analysis: ProjectAnalysis, name: string, typed: string): StartRewrite | EditRefusal {
  const to = spelled(typed);
  if (to === name) return { rewrites: [] };
  const refusal = faultOfNewName(analysis, 'object', to);
  if (refusal) return { refusal };
  const texts = new Map<string, string>();
  const mentions = mentionsOf(analysis, { kind: 'object', name, family: PROJECT_FAMILY });
  for (const { place, document } of mentions.sort((first, second) => second.start - first.start)) {
    const { lines } = document?.read.tree ?? analysis.settings;
    const text = texts.get(place.file) ?? analysis.source.files[place.file];
    if (text === undefined) continue;
    const [from, end] = [lines.offset(place.line, place.column), lines.offset(place.endLine, place.endColumn)];
    texts.set(place.file, text.slice(0, from) + to + text.slice(end));
  }
  return checked(analysis, texts);
}
