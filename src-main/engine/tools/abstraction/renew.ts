import { Refusal } from '../../base/refusal';
import { settingsText, soundProject } from '../../project/loading/load';
import { edited, followedBy, NO_EDIT, type ProjectEdit, settingAllowExtra } from '../../project/loading/project-edit';
import { type ProjectSettings, projectSchema } from '../../project/settings/schema';
import { SettingsFile } from '../../project/settings/settings-file';
import type { ProjectSource } from '../../project/source/source';
import { listText } from '../domains/names';
import type { LevelFiles, NewLevel } from './derived/add-level';
import { type FinerLevels, finerLevels } from './derived/finer-levels';
import { fingerprintOf, textFingerprint } from './derived/fingerprint';
import { proposeErrands } from './proposals/errand-proposal';
import type { Candidate, DeriveResult } from './proposals/proposal';
import { proposeAgain } from './proposals/propose';
import { outcomeText } from './proposals/recommendation';
import { type TimeLimitOptions, TimeShare } from './proposals/time-share';
import { fittingWeights } from './proposals/weights';

type Entry = ProjectSettings['levels'][number];

/** The shares of the time left that finding the searched levels again, and fitting their weights, may take. */
const [SEARCHING_SHARE, FITTING_SHARE] = [0.5, 0.8];
/** The keys of a level that stay the designer's. */
const OWN_KEYS = ['observability'];

/**
 * Derives each derived level anew, from the finest up, and measures the result. The edit touches only their files and
 * entries. They may have errors, as after a predicate was taken out of the finest level. Throws a `Refusal` where one
 * cannot be renewed.
 */
export function renewLevels(source: ProjectSource, options: TimeLimitOptions): DeriveResult {
  const settings = settingsOf(source);
  const indices = settings.levels
    .slice(0, -1)
    .flatMap(({ derived, errands }, index) => (derived || errands ? [index] : []));
  if (indices.length === 0) throw new Refusal('this project has no derived level to renew');
  const time = new TimeShare(options);
  const candidates: Candidate[] = [];
  let edit = NO_EDIT;
  for (const index of indices.toReversed()) {
    const entry = settings.levels[index];
    const current = edited(source, edit);
    const base = finerLevels(current, settings, index + 1);
    const candidate = derivedAgain(base, entry, time, SEARCHING_SHARE / (indices.length - candidates.length));
    const { allowExtra } = settingsOf(current);
    const extra =
      candidate.allowExtra.length > 0 ? settingAllowExtra([...allowExtra, ...candidate.allowExtra]) : NO_EDIT;
    edit = followedBy(followedBy(edit, rewriting(index, entry, candidate.level)), extra);
    candidates.push({ ...candidate, id: candidates.length + 1, buildsOn: candidates.at(-1)?.id, recommended: true });
  }
  edit = followedBy(edit, stamping(edited(source, edit), indices));
  const fitted = indices.filter((index) => hasOwnWeights(settings.levels[index])).map((index) => index + 1);
  const fitting = fitted.length > 0 ? fittingWeights(edited(source, edit), fitted, time, FITTING_SHARE) : NO_EDIT;
  if (!fitting)
    throw new Refusal('it was stopped, or the time ran out, before the weights were fitted; nothing was changed');
  edit = followedBy(edit, fitting);

  const baseline = finerLevels(edited(source, edit), settings, settings.levels.length - 1).source;
  const proposals = candidates.map((candidate, position) => {
    const own = finerLevels(edited(source, edit), settings, indices[indices.length - 1 - position]).source;
    const believability = time.measure(own, 0.8 / (candidates.length - position), candidate.title, { baseline });
    return { ...candidate, edit, believability };
  });
  const files = listText(proposals.map(({ file }) => file));
  const conclusion = `Derived anew: ${files}. A run that is visited now and then is ${outcomeText(proposals[proposals.length - 1])}.`;
  return { proposals, complete: true, conclusion, edit, isRenewal: true };
}

function hasOwnWeights({ weights = {}, durations = {}, idleWeight }: Entry): boolean {
  return idleWeight !== undefined || Object.keys({ ...weights, ...durations }).length > 0;
}

function settingsOf(source: ProjectSource): ProjectSettings {
  return new SettingsFile(settingsText(source), projectSchema).settings ?? soundProject(source).settings;
}

function derivedAgain(base: FinerLevels, entry: Entry, time: TimeShare, share: number): Candidate {
  const refusal = (reason: string): Refusal =>
    new Refusal(`${entry.domain} was not renewed, and nothing was changed. ${reason}`);
  if (entry.errands || !entry.derived) {
    const errands = proposeErrands(base, time, { files: entry });
    if ('reason' in errands) throw refusal(errands.reason);
    return errands;
  }
  const { as: name, pins } = entry.derived;
  const files = reusableFiles(base.source, entry);
  const { proposals, complete } = proposeAgain(base.source, base.project, name, { ...time.stage(share), pins, files });
  const candidate = proposals.at(0);
  if (!candidate && !complete) throw refusal('It was stopped, or the time ran out.');
  if (candidate && candidate.verdict !== 'refuted') return candidate;
  const fault = candidate
    ? `It would now be refuted: ${candidate.summary}`
    : `The finer level no longer gives "${name}".`;
  throw refusal(`${fault} Take it out of "levels", and derive anew.`);
}

/** Files that were edited by hand are left as they are, and the renewed level gets new ones. */
function reusableFiles({ files }: ProjectSource, { domain, projection, derived }: Entry): LevelFiles | undefined {
  const present = [domain, projection].flatMap((file) => (file && Object.hasOwn(files, file) ? [files[file]] : []));
  return present.length === 0 || textFingerprint(...present) === derived?.into ? { domain, projection } : undefined;
}

/** Sets the entry key by key, so that the comments within it stay. */
function rewriting(index: number, old: Entry, { files, entry }: NewLevel): ProjectEdit {
  const keys = new Set([...Object.keys(old), ...Object.keys(entry)].filter((key) => !OWN_KEYS.includes(key)));
  return { files, settings: Array.from(keys, (key) => ({ path: ['levels', index, key], value: entry[key] })) };
}

/** The fingerprints come from the whole project, which may have settings that only its coarser levels have words for. */
function stamping(renewed: ProjectSource, indices: number[]): ProjectEdit {
  const project = soundProject(renewed);
  const stamp = (index: number) => ({
    path: ['levels', index, 'derived', 'from'],
    value: fingerprintOf(project, index + 1),
  });
  return { files: [], settings: indices.map(stamp) };
}
