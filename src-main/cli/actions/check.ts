import { LimitError, UNWATCHED } from '../../engine/base/job';
import { type Diagnostic, hasErrors } from '../../engine/pddl/diagnostic';
import { isModelFile, type ProjectSource } from '../../engine/project/source/source';
import { requireRoomFor } from '../../engine/regions/map-kinds/load';
import { ProjectAnalysis } from '../../engine/tools/language/analysis/analysis';
import { diagnose } from '../../engine/tools/language/checks/diagnostics';
import { diagnoseByGrounding } from '../../engine/tools/language/checks/reachability';
import { isFolder } from '../../files/folder-tree';
import { readProjectSource } from '../../files/project-folder';
import { readTextFile } from '../../files/read';
import { freeHeapBytes } from '../../workers/runtime/memory';
import { asTyped } from '../input/project-input';
import { type OutputOptions, printNote, printResult, requireNoErrors } from '../process/output';
import { timedJob } from '../process/timed-job';

const GROUNDING_SECONDS = 10;

export async function check(path: string, problem: string | undefined, options: OutputOptions): Promise<void> {
  const isProject = !problem && (isFolder(path) || /\.json$/i.test(path));
  const all = isProject ? await checkProject(path) : checkFiles(path, problem);
  const diagnostics = all.filter(({ severity }) => severity !== 'hint');
  const ok = !hasErrors(diagnostics);
  const warnings = diagnostics.length === 1 ? '1 warning' : `${diagnostics.length || 'no'} warnings`;
  printResult(options, { ok, diagnostics }, () => (ok ? `No errors, ${warnings}.` : ''));
  requireNoErrors(diagnostics);
}

async function checkProject(path: string): Promise<Diagnostic[]> {
  const { source } = readProjectSource(path);
  requireRoomFor(source, freeHeapBytes());
  return asTyped(path, checkSource({ ...source, ...(await surveyOf(source)) }));
}

/** The glTF library takes a while to load, so a project without models is spared it. */
async function surveyOf({ binaries = {} }: ProjectSource): Promise<Partial<ProjectSource>> {
  if (!Object.keys(binaries).some(isModelFile)) return {};
  const { surveyModels } = await import('../../engine/scene/models/read-model');
  return surveyModels(binaries);
}

function checkFiles(domainPath: string, problemPath: string | undefined): Diagnostic[] {
  const bare = { domain: 'domain', problem: problemPath && 'problem' };
  const files = {
    domain: readTextFile(domainPath).text,
    ...(problemPath && { problem: readTextFile(problemPath).text }),
  };
  return checkSource({ files, bare }).map((diagnostic) => ({
    ...diagnostic,
    file: problemPath && diagnostic.file === bare.problem ? problemPath : domainPath,
  }));
}

/** An error in a file that a sound project does not name is only a warning. */
function checkSource(source: ProjectSource): Diagnostic[] {
  const analysis = new ProjectAnalysis(source);
  if (!analysis.loaded.project) return diagnose(analysis);
  return [...diagnose(analysis), ...groundingDiagnostics(analysis)].map((diagnostic) =>
    diagnostic.severity === 'error' ? { ...diagnostic, severity: 'warning' } : diagnostic,
  );
}

function groundingDiagnostics(analysis: ProjectAnalysis): Diagnostic[] {
  try {
    return diagnoseByGrounding(analysis, { ...timedJob(GROUNDING_SECONDS), report: UNWATCHED.report });
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    printNote(`Grounding took over ${GROUNDING_SECONDS} seconds, so what can never run or hold was not checked.`);
    return [];
  }
}
