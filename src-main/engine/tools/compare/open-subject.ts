import type { Job } from '../../base/job';
import { Refusal } from '../../base/refusal';
import type { Diagnostic } from '../../pddl/diagnostic';
import { loadProject } from '../../project/loading/load';
import type { ProjectSource } from '../../project/source/source';
import { loadScenario } from '../../regions/map-kinds/load';
import { planningSubject } from './planning-subject';
import { sitesSubject } from './sites-subject';
import { type Subject, spatialSubject } from './subject';

export interface OpenedSubject {
  /** Those of alibi.json, with their defaults. */
  settings: object;
  /** Does what is slow, such as grounding. */
  subject(job: Job): Subject;
}

/** A project of any kind. Throws a `Refusal` with its first error. */
export function openSubject(source: ProjectSource): OpenedSubject {
  const spatial = loadScenario(source);
  if (spatial) {
    const { scenario, diagnostics } = spatial;
    if (!scenario) throw refusalOf(diagnostics);
    return { settings: scenario.settings, subject: () => spatialSubject(scenario) };
  }
  const { project, diagnostics } = loadProject(source);
  if (!project) throw refusalOf(diagnostics);
  const subjectOf = project.settings.sites ? sitesSubject : planningSubject;
  return { settings: project.settings, subject: (job) => subjectOf(project, job) };
}

function refusalOf(diagnostics: Diagnostic[]): Refusal {
  return new Refusal(diagnostics.find(({ severity }) => severity === 'error')?.message ?? 'the project has errors');
}
