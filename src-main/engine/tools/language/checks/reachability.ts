import { type Job, LimitError } from '../../../base/job';
import { type Diagnostic, type Place, startOfFile } from '../../../pddl/diagnostic';
import { type Action, type Condition, callText, type Domain, isVariable } from '../../../pddl/model';
import { printCondition, typesText } from '../../../pddl/printing/print';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { conjuncts, effectReadsOf, readsOf, writesOf } from '../../../pddl/walk';
import type { Level, Project } from '../../../project/project';
import { kindOf } from '../../../project/source/source';
import { LevelGrounder } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { Task } from '../../../task/task';
import type { ProjectAnalysis } from '../analysis/analysis';

/** A warning at a node of a model. `name` narrows its place to that word of the declaration. */
interface Finding {
  node: object;
  name?: string;
  code: string;
  message: string;
}

/**
 * What only grounding knows: actions that can never run, facts that are never true, goals out of reach. Each is
 * certain, since grounding overestimates what can happen. Empty while the project has errors or no problem.
 */
export function diagnoseByGrounding(analysis: ProjectAnalysis, job: Job): Diagnostic[] {
  if (kindOf(analysis.source) !== 'planning') return [];
  const { project } = analysis.loaded;
  if (!project || (analysis.source.bare && !analysis.source.bare.problem) || isUnpeopled(project)) return [];
  const runsUngrounded = !analysis.source.bare && project.levels.slice(0, -1).every(({ errands }) => errands);
  const findings = new Map<string, Diagnostic>();
  for (const finding of findingsInAll(project, runsUngrounded, job)) {
    const { code, message } = finding;
    const place = placeOf(analysis, project, finding);
    const key = `${place.file}:${place.line}:${place.column}:${code}`;
    const severity = code === 'too-large' && runsUngrounded ? 'hint' : 'warning';
    if (!findings.has(key)) findings.set(key, { ...place, severity, code, message });
  }
  return [...findings.values()];
}

/** A new project has actions for objects, and no object yet. That nothing can run then goes without saying. */
function isUnpeopled({ levels }: Project): boolean {
  const { domain, problem } = levels[levels.length - 1];
  const takeObjects = domain.actions.every(({ parameters }) => parameters.length > 0);
  return takeObjects && problem.objects.length + domain.constants.length === 0;
}

/** What is found of the domains counts only if it is so at every site. */
function findingsInAll(project: Project, runsUngrounded: boolean, job: Job): Finding[] {
  const problems = [...new Set(project.geography.sites.map((site) => site.project))];
  const bySite: Finding[][] = [];
  const isEverywhere = ({ node, code }: Finding): boolean =>
    bySite.every((findings) => findings.some((other) => other.node === node && other.code === code));
  for (const each of problems) {
    // Once no finding can be so at every site, only a goal is worth grounding for.
    const isSettled =
      runsUngrounded &&
      bySite.length > 0 &&
      !bySite[0].some((finding) => finding.code !== 'too-large' && isEverywhere(finding));
    const hasGoal = conjuncts(each.levels[each.levels.length - 1].problem.goal).length > 0;
    if (!isSettled || hasGoal) bySite.push(findingsIn(each, job));
  }
  return bySite
    .flat()
    .filter((finding) => ['too-large', 'unreachable-goal'].includes(finding.code) || isEverywhere(finding));
}

function findingsIn(project: Project, job: Job): Finding[] {
  const finestFirst = project.levels.filter(({ errands }) => !errands).reverse();
  try {
    const grounder = new LevelGrounder(project);
    return finestFirst.flatMap((level) =>
      findingsAt(level, grounder.level(level.number, job).task, finestFirst.length > 1),
    );
  } catch (error) {
    if (!(error instanceof LimitError) || error.limit !== 'size') throw error;
    const { message } = error;
    const culprit = finestFirst
      .flatMap(({ domain }) => [...domain.actions, ...domain.rules])
      .find(({ name }) => message.includes(` ${name} has too many `));
    return [{ node: culprit ?? finestFirst[0].domain, name: culprit?.name, code: 'too-large', message }];
  }
}

function placeOf({ source }: ProjectAnalysis, project: Project, { node, name }: Finding): Place {
  const place = project.locate(node) ?? startOfFile(project.settings.problem);
  if (name === undefined) return place;
  const line = source.files[place.file].split(/\r\n?|\n/, place.line)[place.line - 1];
  const [opening] = /^\(\s*(:\S+\s+\(?\s*)?/.exec(line.slice(place.column - 1)) ?? [''];
  const column = place.column + opening.length;
  return { ...place, column, endLine: place.line, endColumn: column + name.length };
}

function findingsAt(level: Level, task: Task, namesLevel: boolean): Finding[] {
  const { domain, problem } = level;
  const where = namesLevel ? ` at level ${level.number}` : '';
  const facts = [...task.staticFacts, ...task.facts.slice(0, task.declaredFactCount)];
  const possible = new Set(facts.map(({ name }) => name));
  const running = new Set(task.actions.map(({ name }) => name));
  let texts: Set<string> | undefined;
  const isNeverTrue = (condition: Condition): boolean => {
    if (condition.kind !== 'atom') return false;
    if (condition.atom.terms.some(isVariable)) return !possible.has(condition.atom.name);
    texts ??= new Set(facts.map(callText));
    return !texts.has(callText(condition.atom));
  };
  const read = predicatesReadIn(domain);
  const goals = task.goal ? [] : task.impossibleGoals?.length ? task.impossibleGoals : [problem.goal];
  return [
    ...domain.actions
      .filter(({ name }) => !running.has(name))
      .map((action) => ({
        node: action,
        name: action.name,
        code: 'action-never-runs',
        message: `"${action.name}" can never run${where}: ${whyNot(level, action, isNeverTrue)}`,
      })),
    ...domain.predicates
      .filter(({ name }) => read.has(name) && !possible.has(name))
      .map((predicate) => ({
        node: predicate,
        name: predicate.name,
        code: 'never-true',
        message: `"${predicate.name}" is never true${where}: ${whyNeverTrue(domain, predicate.name)}`,
      })),
    ...goals.map((goal) => ({
      node: goal,
      code: 'unreachable-goal',
      message: `the goal is out of reach${where}: ${printCondition(goal)} can never hold`,
    })),
  ];
}

function predicatesReadIn({ actions, rules }: Domain): Set<string> {
  const reads = [
    ...actions.flatMap(({ precondition, effect }) => [readsOf(precondition), effectReadsOf(effect)]),
    ...rules.map(({ body }) => readsOf(body)),
  ];
  return new Set(reads.flatMap(({ facts }) => facts).map(({ name }) => name));
}

function whyNot({ domain, problem }: Level, action: Action, isNeverTrue: (part: Condition) => boolean): string {
  const hierarchy = new TypeHierarchy(domain);
  const objects = [...domain.constants, ...problem.objects];
  const empty = action.parameters.find(({ types }) => hierarchy.namesOfType(objects, types).length === 0);
  if (empty) return `there is no ${typesText(empty.types)} for ${empty.name}`;
  const blocker = conjuncts(action.precondition).find(isNeverTrue);
  return blocker ? `${printCondition(blocker)} is never true` : 'no objects ever meet all that it needs at once';
}

function whyNeverTrue({ actions, rules }: Domain, predicate: string): string {
  if (rules.some(({ name }) => name === predicate)) return 'no rule for it ever applies';
  const adders = actions.filter(({ effect }) => writesOf(effect).adds.some(({ name }) => name === predicate));
  if (adders.length === 0) return 'it is not in :init, and no action adds it';
  return `it is not in :init, and ${adders.map(({ name }) => `"${name}"`).join(' or ')} never gets to add it`;
}
