import { checksumOf } from '../../../../base/checksum';
import type { Problem } from '../../../../pddl/model';
import type { LateObject } from '../../../../project/project';
import { MINDS_VERSION } from '../../formats/simulator';
import type { LiftedModel } from '../model/model';

const fingerprints = new WeakMap<LiftedModel, string>();

/** Returns a fingerprint of everything that decides how a model runs. */
export function fingerprintOf(model: LiftedModel): string {
  const { project, level: finest } = model;
  const { agents, controlled, clock, durations, rules, weights, idleWeight, goals, lifetimes, pools } =
    project.settings;
  const settings = [agents, controlled, clock, durations, rules, weights, idleWeight, goals, lifetimes, pools];
  const meaning = (): string =>
    JSON.stringify([
      MINDS_VERSION,
      finest.domain,
      withoutLateNames(finest.problem, project.lateObjects),
      finest.turnSeconds,
      project.levels[0].errands,
      settings,
      // Runs that were saved before this setting existed must keep their fingerprint.
      ...project.settings.supplied,
    ]);
  const fingerprint = fingerprints.get(model) ?? checksumOf(meaning());
  fingerprints.set(model, fingerprint);
  return fingerprint;
}

/** Naming a spare object changes nothing of how a model runs. */
function withoutLateNames(problem: Problem, lateObjects: readonly LateObject[] | undefined): object {
  if (!lateObjects) return problem;
  const names = new Set(lateObjects.map(({ name }) => name));
  return {
    ...problem,
    objects: problem.objects.filter(({ name }) => !names.has(name)),
    facts: problem.facts.filter(({ terms }) => !names.has(terms[0])),
    lateTypes: lateObjects.map(({ type }) => type),
  };
}
