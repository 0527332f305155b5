import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { namesOf } from '../engine/abstraction/names';
import { pinnableNames } from '../engine/abstraction/pins';
import { edited, NO_EDIT } from '../engine/abstraction/project-edit';
import type { Proposal } from '../engine/abstraction/proposal';
import { proposeLevels } from '../engine/abstraction/propose';
import { countText } from '../engine/pddl/count-text';
import { type Domain, ROOT_TYPE } from '../engine/pddl/model';
import { nearestName } from '../engine/pddl/nearest-name';
import { loadProject } from '../engine/project/load';
import { PROJECT_FORMAT } from '../engine/project/schema-parts';
import { PROJECT_FILE } from '../engine/project/source';
import { pathWithin } from '../files/confine';
import { FileError, fileError } from '../files/file-error';
import { readTextFile } from '../files/read';
import { saveFile } from '../files/save';
import { EXIT } from './exit-status';
import { readTaskFiles } from './input';
import { CommandFailure, type OutputOptions, printDiagnostics, printNote, printResult } from './output';
import { timedJob } from './timed-job';

export interface AbstractOptions extends OutputOptions {
  agents?: string[];
  out: string;
  keep?: string[];
  levels?: number;
  strict?: boolean;
  timeLimit: number;
}

type Files = Record<string, string>;

export async function abstract(domainPath: string, problemPath: string, options: AbstractOptions): Promise<void> {
  const { agents = [], keep: pins = [], out, levels, strict, timeLimit } = options;
  const { domain } = readTaskFiles(domainPath, problemPath);
  requireKnown('--agents', agents, agentKinds(domain), 'type or unary predicate');
  requireKnown('--keep', pins, pinnableNames(domain), 'predicate, function or type');
  const given = oneLevelProject(domainPath, problemPath, agents);
  toWrite(out, given);
  // The folder's other files are listed so that no derived file takes one of their names.
  const source = { files: { ...Object.fromEntries(namesIn(out).map((name) => [name, ''])), ...given } };
  const { project, diagnostics } = loadProject(source);
  if (!project) {
    printDiagnostics(diagnostics);
    throw new CommandFailure('');
  }

  const clock = (): number => performance.now();
  const seconds = timeLimit - clock() / 1000;
  const { proposals, complete } = proposeLevels(source, project, {
    clock,
    seconds,
    job: timedJob(),
    pins,
    levels,
    strict,
  });
  const kept = proposals.filter(({ recommended }) => recommended);
  if (kept.length === 0 && !complete)
    throw new CommandFailure('the time limit came before any level was found; nothing was written', EXIT.undecided);
  const { files } = edited({ files: given }, kept.at(-1)?.edit ?? NO_EDIT);
  await write(out, toWrite(out, files));

  const listed = proposals.map(({ edit, ...proposal }) => ({
    ...proposal,
    pddl: edit.files.find(({ file }) => file === proposal.file)?.text,
  }));
  printResult(options, { out, files: Object.keys(files), complete, proposals: listed }, () =>
    [...proposals.map(proposalText), `Wrote ${out}, with ${countText(kept.length + 1, 'level')}.`].join('\n\n'),
  );
  if (!complete) printNote('alibi: warning: the time limit came before every draft was tried');
}

function agentKinds({ types, predicates }: Domain): string[] {
  return [ROOT_TYPE, ...namesOf([...types, ...predicates.filter(({ parameters }) => parameters.length === 1)])];
}

function requireKnown(option: string, names: string[], known: string[], kind: string): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const nearest = nearestName(unknown, known);
  throw new CommandFailure(
    `${option}: the domain has no ${kind} "${unknown}"${nearest ? `; did you mean "${nearest}"?` : ''}`,
  );
}

function oneLevelProject(domainPath: string, problemPath: string, agents: string[]): Files {
  const names = [domainPath, problemPath].map((path) => basename(path));
  const areUsable =
    new Set(names.map((name) => name.toLowerCase())).size === 2 && names.every((name) => /^[^\\]*\.pddl$/i.test(name));
  const [domain, problem] = areUsable ? names : ['domain.pddl', 'problem.pddl'];
  const settings = { format: PROJECT_FORMAT, kind: 'planning', problem, agents, levels: [{ domain }] };
  return {
    [domain]: readTextFile(domainPath).text,
    [problem]: readTextFile(problemPath).text,
    [PROJECT_FILE]: `${JSON.stringify(settings, null, 2)}\n`,
  };
}

function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch (error) {
    throw fileError(folder, error);
  }
}

/** The files that the folder lacks, alibi.json last. One that it has with another text ends the command. */
function toWrite(folder: string, files: Files): [name: string, text: string][] {
  return Object.entries(files)
    .filter(([name, text]) => {
      const path = join(folder, name);
      if (!existsSync(path)) return true;
      if (name !== PROJECT_FILE && readTextFile(path).text === text) return false;
      throw new FileError(path, 'this file exists and is not overwritten; choose another folder for --out');
    })
    .sort(([first], [second]) => Number(first === PROJECT_FILE) - Number(second === PROJECT_FILE));
}

async function write(folder: string, files: [name: string, text: string][]): Promise<void> {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw fileError(folder, error);
  }
  for (const [name, text] of files) await saveFile(pathWithin(folder, name), text);
}

function proposalText(proposal: Proposal): string {
  const {
    title,
    recommended,
    file,
    finerFile,
    description,
    states,
    groundActions,
    cost,
    verdict,
    summary,
    allowExtra,
    goal,
  } = proposal;
  const change = ({ finer, coarser }: Proposal['cost']): string =>
    [finer, coarser].map((value) => value.toLocaleString('en-US', { maximumFractionDigits: 1 })).join(' -> ');
  const counts = [states.finer, states.coarser].map(
    (count) => `${count.complete ? '' : 'over '}${count.states.toLocaleString('en-US')}`,
  );
  const apart = states.ignoring.length > 0 ? ` (apart from ${states.ignoring.join(', ')})` : '';
  return [
    `${title} (${recommended ? `kept as ${file}` : 'not kept'}, from ${finerFile})`,
    description,
    `${verdict}. ${summary}`,
    `states${apart}: ${counts.join(' -> ')}; ground actions: ${change(groundActions)}; µs per world second: ${change(cost)}`,
    ...(allowExtra.length > 0 ? [`allowExtra: ${allowExtra.join(', ')}`] : []),
    ...(goal === 'reachable' ? [] : [`goal: ${goal}`]),
  ].join('\n  ');
}
