import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { countText } from '../../engine/base/count-text';
import { nearestName } from '../../engine/base/nearest-name';
import { type Domain, ROOT_TYPE } from '../../engine/pddl/model';
import { loadProject, soundProject } from '../../engine/project/loading/load';
import { edited, NO_EDIT } from '../../engine/project/loading/project-edit';
import type { Project } from '../../engine/project/project';
import { proposeAgents } from '../../engine/project/propose-agents';
import { PROJECT_FORMAT } from '../../engine/project/settings/schema-parts';
import { PROJECT_FILE, type ProjectSource } from '../../engine/project/source/source';
import { type DeriveOptions, deriveLevels } from '../../engine/tools/abstraction/derive';
import { renewLevels } from '../../engine/tools/abstraction/renew';
import { listText, namesOf, pinnableNames } from '../../engine/tools/domains/names';
import { confinedPath, fileInside } from '../../files/confine';
import { FileError } from '../../files/file-error';
import { listTree } from '../../files/folder-tree';
import { filesOfProject, type ProjectFolder, readProjectSource } from '../../files/project-folder';
import { readBytes, readTextFile } from '../../files/read';
import { encodeText } from '../../files/text-format';
import { readTaskFiles } from '../input/input';
import { noteProposedAgents, openProject } from '../input/project-input';
import { EXIT } from '../process/exit-status';
import { CommandFailure, type OutputOptions, printDiagnostics, printNote, printResult } from '../process/output';
import { CLOCKS } from '../process/processor-clock';
import { timedJob } from '../process/timed-job';
import { derivationJson, derivationText } from '../reports/proposal-text';
import { type FolderContent, filesToWrite, writeInto, writeNewFiles } from './new-project-folder';

export interface AbstractOptions extends OutputOptions {
  agents?: string[];
  out?: string;
  keep?: string[];
  levels?: number;
  strict?: boolean;
  errands?: boolean;
  replace?: boolean;
  renew?: boolean;
  timeLimit: number;
}

/** What levels are derived from. */
interface Input {
  source: ProjectSource;
  project: Project;
  /** The files that are carried over as they are. */
  carried: FolderContent;
  /** The derived alibi.json, as it is stored. */
  stored(text: string): string | Uint8Array;
  isBare: boolean;
}

/** The share of the time limit that is kept back for ending and writing. */
const RESERVE = 0.05;
const FOLDER_DEPTH = 3;

export async function abstract(path: string, problemPath: string | undefined, options: AbstractOptions): Promise<void> {
  if (options.renew) {
    if (problemPath !== undefined) throw new CommandFailure('--renew takes a project, not a domain and a problem');
    return renew(readProjectSource(path), options);
  }
  const { out, keep: pins = [], levels, strict, replace, errands } = options;
  if (out === undefined) throw new CommandFailure('name a folder for the new project with --out, or use --renew');
  const input = problemPath === undefined ? projectInput(path, options) : bareInput(path, problemPath, options);
  const { source, project, carried, isBare } = input;
  requireKnown('--keep', pins, pinnableNames(project.levels[0].domain), 'predicate, function or type');
  filesToWrite(out, { ...carried, [PROJECT_FILE]: '' });

  // The folder's other files are listed so that no derived file takes one of their names.
  const taken = existsSync(out) ? listTree(out, FOLDER_DEPTH).map((entry) => [entry.path, '']) : [];
  const crowded = { ...source, files: { ...Object.fromEntries(taken), ...source.files } };
  const derivation = deriveLevels(crowded, project, {
    ...timed(options),
    pins,
    levels,
    strict,
    replace,
    errands,
    ladder: isBare && !errands,
  });
  const { edit = NO_EDIT, complete, proposals } = derivation;
  if (
    !derivation.edit &&
    !complete &&
    (isBare || proposals.every(({ believability }) => 'unmeasured' in believability))
  ) {
    const reasons = isBare ? '' : `. ${derivation.conclusion}`;
    throw new CommandFailure(
      `the time limit came before any level was found; nothing was written${reasons}`,
      EXIT.undecided,
    );
  }
  const derived = edited(source, edit);
  const files = {
    ...carried,
    ...Object.fromEntries(edit.files.map(({ file, text }) => [file, text])),
    [PROJECT_FILE]: input.stored(derived.files[PROJECT_FILE]),
  };
  await writeNewFiles(out, files);

  printResult(options, { out, files: Object.keys(files), ...derivationJson(derivation) }, () =>
    derivationText(derivation, `Wrote ${out}, with ${countText(soundProject(derived).levels.length, 'level')}.`),
  );
  if (!complete) printNote('alibi: warning: the time limit came before every draft was tried');
}

async function renew({ root, source }: ProjectFolder, options: AbstractOptions): Promise<void> {
  const derivation = renewLevels(source, timed(options));
  const { edit = NO_EDIT } = derivation;
  const renewed = edited(source, edit).files;
  const files = [...edit.files.map(({ file }) => file), PROJECT_FILE].filter(
    (file) => renewed[file] !== source.files[file],
  );
  const contents = files.map((file) => {
    const path = fileInside(root, file);
    const stored = path === undefined ? undefined : readTextFile(path);
    if (stored?.text !== source.files[file])
      throw new FileError(join(root, file), 'this file changed meanwhile, so nothing was written');
    return stored ? encodeText(renewed[file], stored) : renewed[file];
  });
  for (const [index, file] of files.entries()) await writeInto(root, file, contents[index]);
  printResult(options, { files, ...derivationJson(derivation) }, () =>
    derivationText(derivation, files.length > 0 ? `Wrote ${listText(files)}.` : 'No file had to change.'),
  );
}

function timed({ timeLimit }: AbstractOptions): DeriveOptions {
  return { ...CLOCKS, job: timedJob(), seconds: (1 - RESERVE) * timeLimit - CLOCKS.now() / 1000 };
}

function projectInput(path: string, options: AbstractOptions): Input {
  const { root, source } = readProjectSource(path);
  if (source.bare) {
    const { domain, problem } = source.bare;
    if (!problem) throw new CommandFailure(`levels need a problem, and none for ${domain} was found beside it`);
    return bareInput(join(root, domain), join(root, problem), options);
  }
  if (options.agents) throw new CommandFailure('--agents is for a bare domain; a project has "agents" in alibi.json');
  const project = openProject(path);
  const named = filesOfProject(root).filter((file) => file !== PROJECT_FILE && Object.hasOwn(source.files, file));
  const texts = named.map((file) => [file, readBytes(confinedPath(root, file))]);
  const format = readTextFile(confinedPath(root, PROJECT_FILE));
  const carried = { ...Object.fromEntries(texts), ...source.binaries };
  return { source, project, carried, stored: (text) => encodeText(text, format), isBare: false };
}

function bareInput(domainPath: string, problemPath: string, options: AbstractOptions): Input {
  const task = readTaskFiles(domainPath, problemPath);
  const agents = options.agents ?? proposeAgents(task.domain);
  if (!options.agents) noteProposedAgents(agents);
  requireKnown('--agents', agents, agentKinds(task.domain), 'type or unary predicate');
  const names = [domainPath, problemPath].map((path) => basename(path));
  const areUsable =
    new Set(names.map((name) => name.toLowerCase())).size === 2 && names.every((name) => /^[^\\]*\.pddl$/i.test(name));
  const [domain, problem] = areUsable ? names : ['domain.pddl', 'problem.pddl'];
  const settings = { format: PROJECT_FORMAT, kind: 'planning', problem, agents, levels: [{ domain }] };
  const carried = { [domain]: readTextFile(domainPath).text, [problem]: readTextFile(problemPath).text };
  const source = { files: { ...carried, [PROJECT_FILE]: `${JSON.stringify(settings, null, 2)}\n` } };
  const { project, diagnostics } = loadProject(source);
  if (project) return { source, project, carried, stored: (text) => text, isBare: true };
  printDiagnostics(diagnostics);
  throw new CommandFailure('');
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
