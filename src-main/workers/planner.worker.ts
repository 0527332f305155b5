import { startOfFile } from '../engine/pddl/diagnostic';
import { loadProject } from '../engine/project/loading/load';
import type { Project } from '../engine/project/project';
import { PROJECT_FILE, type ProjectSource } from '../engine/project/source/source';
import { checkPlan, findPlan } from '../engine/tools/plans/plans';
import type { NoPlan } from '../engine/tools/plans/views';
import { serve } from './runtime/serve';

function withProject<Report>(source: ProjectSource, use: (project: Project) => Report): Report | Required<NoPlan> {
  const { project, diagnostics } = loadProject(source);
  if (project) return use(project);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  const message = error ? `the project has an error: ${error.message}` : 'the project has no planning problem';
  return { status: 'refused', message, place: error ?? startOfFile(PROJECT_FILE) };
}

function levelOf({ levels }: Project, level = levels.length): number {
  return Math.min(level, levels.length);
}

serve('planner', {
  plan: ({ source, level, strategy, seconds, megabytes }, job) =>
    withProject(source, (project) => {
      const deadline = performance.now() + seconds * 1000;
      const isLate = (): boolean => performance.now() > deadline;
      const timed = { ...job, shouldStop: () => job.shouldStop() || isLate() };
      const options = { ...strategy, maxBytes: megabytes * 1024 ** 2, job: timed };
      const report = findPlan(project, levelOf(project, level), options, job);
      if (report.status !== 'undecided' || !isLate()) return report;
      return { ...report, message: `${report.message}, at the time limit of ${seconds} s` };
    }),
  validate: ({ source, level, file, text }, job) =>
    withProject(source, (project) => checkPlan(project, levelOf(project, level), text, file, job)),
});
