import { checksumOf } from '../../../../base/checksum';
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
      finest.problem,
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
