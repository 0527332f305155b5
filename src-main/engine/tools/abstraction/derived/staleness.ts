import { type Diagnostic, startOfFile } from '../../../pddl/diagnostic';
import type { Project } from '../../../project/project';
import { projectSchema } from '../../../project/settings/schema';
import { SettingsFile } from '../../../project/settings/settings-file';
import { PROJECT_FILE, type ProjectSource } from '../../../project/source/source';
import { errandFileText } from './add-level';
import { fingerprintOf, textFingerprint } from './fingerprint';

const RENEWING = 'renew it with Analyse › Renew Derived Levels, or "alibi abstract PROJECT --renew"';

const known = new WeakMap<Project, number[]>();

/** The numbers of the derived levels whose finer levels, problems or behaviour have changed since. */
export function staleLevels(project: Project): number[] {
  const stale =
    known.get(project) ??
    project.settings.levels.flatMap(({ derived }, index) =>
      derived && index + 1 < project.levels.length && derived.from !== fingerprintOf(project, index + 1)
        ? [index + 1]
        : [],
    );
  known.set(project, stale);
  return stale;
}

/** Warns of stale levels, and of an errand level's file that no longer shows that level. */
export function derivedLevelWarnings(source: ProjectSource, project: Project): Diagnostic[] {
  const stale = staleLevels(project);
  if (stale.length === 0) return unreadFileWarning(source, project);
  const file = new SettingsFile(source.files[PROJECT_FILE], projectSchema);
  return stale.map((number) => ({
    ...file.placeOfKey(['levels', number - 1, 'derived']),
    severity: 'warning',
    code: 'stale-level',
    message: `level ${number} is stale: what it was derived from has changed; ${RENEWING}`,
  }));
}

function unreadFileWarning({ files }: ProjectSource, project: Project): Diagnostic[] {
  const [{ errands, domainFile }, finest] = project.levels;
  if (!errands || !Object.hasOwn(files, domainFile)) return [];
  if (textFingerprint(files[domainFile]) === textFingerprint(errandFileText(project, errands.moves))) return [];
  const message = `this file is not read back, and no longer shows the errand level; make changes in ${finest.domainFile}, and ${RENEWING}`;
  return [{ ...startOfFile(domainFile), severity: 'warning', code: 'unread-file', message }];
}
