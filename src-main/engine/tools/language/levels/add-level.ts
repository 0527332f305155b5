import { applyEdits, modify } from 'jsonc-parser';
import type { Domain } from '../../../pddl/model';
import { printProblem } from '../../../pddl/printing/print';
import { loadProject, settingsText } from '../../../project/loading/load';
import type { Project } from '../../../project/project';
import type { SettingPath } from '../../../project/settings/settings-file';
import { PROJECT_FILE, type ProjectSource } from '../../../project/source/source';
import type { AnalysedDocument, ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal } from '../analysis/results';

export interface LevelToAdd {
  /** The level's domain comes last. */
  files: { file: string; text: string }[];
  settings: { path: SettingPath; value: unknown; insert?: boolean }[];
}

export interface LevelRequest {
  side: 'finer' | 'coarser';
  /** The paths in the folder, which new files must avoid. */
  taken: string[];
}

/** A level beyond the finest or the coarsest, which starts as a copy of it, so that the project still runs. */
export function addLevel(analysis: ProjectAnalysis, { side, taken }: LevelRequest): LevelToAdd | EditRefusal {
  const { source, levels } = analysis;
  const { project } = analysis.loaded;
  const original = levels.at(side === 'finer' ? -1 : 0);
  if (!project || !original) return { refusal: 'Mend the errors in Problems first.' };
  const used = new Set([...taken, ...Object.keys(source.files)].map((path) => path.toLowerCase()));
  if (source.bare && used.has(PROJECT_FILE)) {
    return {
      refusal: `This folder's ${PROJECT_FILE} belongs to another project. Move these files to their own folder.`,
    };
  }
  const folder = original.file.slice(0, original.file.lastIndexOf('/') + 1);
  const domain = freeName(used, `${folder}level-${side === 'finer' ? levels.length + 1 : 1}`, folder + side);
  const level: LevelToAdd = {
    files: [
      ...(source.bare ? projectFiles(source.files, source.bare, project, used) : []),
      { file: domain, text: copyOf(original, side) },
    ],
    settings: side === 'finer' ? finerSettings(project, domain) : coarserSettings(project, domain),
  };
  const fault = loadProject(sourceWith(source, level)).diagnostics.find(({ severity }) => severity === 'error');
  return fault ? { refusal: `With a ${side} level, ${fault.message}.` } : level;
}

/** The project as it would be. The layout of its alibi.json is not kept. */
export function sourceWith(source: ProjectSource, { files, settings }: LevelToAdd): ProjectSource {
  const all = { ...source.files, ...Object.fromEntries(files.map(({ file, text }) => [file, text])) };
  all[PROJECT_FILE] = settings.reduce(
    (text, { path, value, insert }) => applyEdits(text, modify(text, path, value, { isArrayInsertion: insert })),
    settingsText({ files: all }).replace(/[^\S \t\r\n]/g, ' '),
  );
  return { files: all };
}

function freeName(used: Set<string>, preferred: string, otherwise = preferred): string {
  let file = `${preferred}.pddl`;
  for (let count = 1; used.has(file.toLowerCase()); count++) file = `${otherwise}${count > 1 ? `-${count}` : ''}.pddl`;
  return file;
}

function copyOf({ read, file }: AnalysedDocument<Domain>, side: LevelRequest['side']): string {
  const { text, lines } = read.tree;
  const { line = 1, column = 1, endLine = Infinity, endColumn = 1 } = read.locate(read.model) ?? {};
  const advice =
    side === 'finer' ? 'Add the detail that a near observer sees.' : 'Remove what a far observer would not miss.';
  return `; Began as a copy of ${file.replace(/\s/g, ' ')}.\n; ${advice}\n${text.slice(lines.offset(line, column), lines.offset(endLine, endColumn))}\n`;
}

/** What a bare domain lacks to be a project. */
function projectFiles(
  files: ProjectSource['files'],
  bare: NonNullable<ProjectSource['bare']>,
  project: Project,
  used: Set<string>,
): LevelToAdd['files'] {
  const problem = bare.problem ?? freeName(used, 'problem');
  return [
    ...(bare.problem ? [] : [{ file: problem, text: printProblem(project.levels[0].problem) }]),
    { file: PROJECT_FILE, text: settingsText({ files, bare: { ...bare, problem } }) },
  ];
}

function between(low: number, high: number): number {
  const middle = (low + high) / 2;
  const rounded = Math.round(middle * 100) / 100;
  return low < rounded && rounded < high ? rounded : middle;
}

function finerSettings({ levels }: Project, domain: string): LevelToAdd['settings'] {
  const { observability, turnSeconds } = levels[levels.length - 1];
  const value = { domain, observability: between(observability, 1), ...(turnSeconds !== 1 && { turnSeconds }) };
  return [{ path: ['levels', levels.length], value, insert: true }];
}

function coarserSettings({ levels }: Project, domain: string): LevelToAdd['settings'] {
  const { turnSeconds } = levels[0];
  return [
    { path: ['levels', 0, 'observability'], value: between(0, levels.at(1)?.observability ?? 1) },
    { path: ['levels', 0], value: { domain, ...(turnSeconds !== 1 && { turnSeconds }) }, insert: true },
  ];
}
