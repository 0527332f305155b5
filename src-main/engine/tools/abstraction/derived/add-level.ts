import type { Domain } from '../../../pddl/model';
import { callText } from '../../../pddl/model';
import { printProjection } from '../../../pddl/printing/print';
import { isClockFunction } from '../../../project/clock';
import { errandDomain } from '../../../project/loading/errand-domain';
import type { ProjectEdit } from '../../../project/loading/project-edit';
import type { Project } from '../../../project/project';
import type { Errands } from '../../../project/settings/schema';
import type { ProjectSource } from '../../../project/source/source';
import { FreshNames, namesOf } from '../../domains/names';
import { completeDomainText } from '../../domains/requirements';
import { readBy, throughRules } from '../../domains/usage';
import type { LevelDraft } from '../levels/draft';
import { fingerprintOf, textFingerprint } from './fingerprint';

const COMMENT_WIDTH = 100;
const MAX_FILE_NAME = 60;

/** What `derived.as` says of an errand level. */
export const ERRANDS = 'errands';

/** A derived level as text. */
export interface NewLevel {
  /** Its files, with the domain first. */
  files: ProjectEdit['files'];
  /** Its element of `levels`. */
  entry: {
    domain: string;
    projection?: string;
    derived: { as: string; from: string; into?: string; pins?: string[] };
  } & Record<string, unknown>;
}

/** The names of files that a renewed level goes on using. */
export type LevelFiles = { domain?: string; projection?: string };

/** Writes a draft as a level above the project's coarsest, in new files beside the domain that it comes from. */
export function draftedLevel(
  source: ProjectSource,
  project: Project,
  draft: LevelDraft,
  { pins = [], files: kept }: { pins?: readonly string[]; files?: LevelFiles },
): NewLevel {
  const [base] = project.levels;
  const stem = freeStem(source, base.domainFile, draft.name);
  const { domain = `${stem}.pddl`, projection = `${stem}-projection.pddl` } = kept ?? {};
  const heading = comment(`${draft.title}, derived from ${base.domainFile}. ${draft.description}`);
  const files = [{ file: domain, text: heading + completeDomainText(withoutUnreadClock(draft.domain, project)) }];
  if (draft.projection) {
    files.push({
      file: projection,
      text: comment(`How ${domain} follows from ${base.domainFile}.`) + printProjection(draft.projection),
    });
  }
  const turnSeconds = Number((base.turnSeconds * draft.turns).toPrecision(12));
  const into = textFingerprint(...files.map(({ text }) => text));
  const entry = {
    domain,
    ...(draft.projection && { projection }),
    ...(turnSeconds !== 1 && { turnSeconds }),
    ...(draft.macros && {
      macros: Object.fromEntries(draft.macros.map(({ action, steps }) => [action.name, steps.map(callText)])),
    }),
    derived: { as: draft.name, from: fingerprintOf(project, 0), into, ...(pins.length > 0 && { pins: [...pins] }) },
  };
  return { files, entry };
}

/** An errand level above a project of one level. */
export function errandLevel(
  source: ProjectSource,
  project: Project,
  { errands, turnSeconds }: { errands: Errands; turnSeconds: number },
  kept?: LevelFiles,
): NewLevel {
  const [{ domainFile }] = project.levels;
  const name = domainFile.slice(domainFile.lastIndexOf('/') + 1).replace(/\.[^.]*$/, '');
  const domain = kept?.domain ?? `${freeStem(source, domainFile, `${name}-${ERRANDS}`)}.pddl`;
  return {
    files: [{ file: domain, text: errandFileText(project, errands.moves) }],
    entry: { domain, turnSeconds, errands, derived: { as: ERRANDS, from: fingerprintOf(project, 0) } },
  };
}

export function errandFileText(project: Project, moves: readonly string[]): string {
  const { domainFile, domain } = project.levels[project.levels.length - 1];
  const heading = comment(
    `The errand level, derived from ${domainFile}: its moves are joined into whole trips. This file is for reading and ` +
      `export. It is not read back, so an edit here changes nothing: edit ${domainFile}, and renew this level.`,
  );
  return heading + completeDomainText(withoutUnreadClock(errandDomain(domain, moves), project));
}

/** Makes a level the project's level 1. Without a `threshold`, the old level 1 gets one between its neighbours'. */
export function addingLevel({ settings }: Project, { files, entry }: NewLevel, threshold?: number): ProjectEdit {
  const isSet = threshold !== undefined || settings.levels[0].observability !== undefined;
  return {
    files,
    settings: [
      ...(isSet ? [{ path: ['levels', 0, 'observability'], value: threshold }] : []),
      { path: ['levels', 0], value: entry, insert: true },
      ...(settings.sites ?? []).flatMap(({ level }, index) =>
        level === undefined ? [] : [{ path: ['sites', index, 'level'], value: level + 1 }],
      ),
    ],
  };
}

/** A path beside a file, without its ending, that no domain or projection has. */
function freeStem({ files }: ProjectSource, beside: string, name: string): string {
  const folder = beside.slice(0, beside.lastIndexOf('/') + 1);
  const stems = new FreshNames(
    Object.keys(files).map((file) => file.toLowerCase().replace(/(-projection)?\.pddl$/, '')),
  );
  const wanted = (folder + name.replace(/[^\p{L}\p{N}_-]/gu, '-').slice(0, MAX_FILE_NAME)).toLowerCase();
  return folder + stems.take(wanted).slice(folder.length);
}

/** A project with a clock gives every level its numbers, so a file declares them only to read them. */
function withoutUnreadClock(domain: Domain, { settings }: Project): Domain {
  const read = throughRules(domain, [...readBy(domain, domain.actions), ...namesOf(domain.rules)]);
  return {
    ...domain,
    functions: domain.functions.filter(({ name }) => read.has(name) || !isClockFunction(name, settings.clock)),
  };
}

function comment(text: string): string {
  const lines = [';'];
  for (const word of text.split(/\s+/)) {
    if (lines[lines.length - 1].length + word.length >= COMMENT_WIDTH) lines.push(';');
    lines[lines.length - 1] += ` ${word}`;
  }
  return `${lines.join('\n')}\n`;
}
