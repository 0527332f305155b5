import type { Domain } from '../pddl/model';
import { callText } from '../pddl/model';
import { printProjection } from '../pddl/print';
import { isClockFunction } from '../project/clock';
import type { Project } from '../project/project';
import type { ProjectSource } from '../project/source';
import type { Draft } from './levels/draft';
import { FreshNames, namesOf } from './names';
import type { ProjectEdit } from './project-edit';
import { completeDomainText } from './requirements';
import { readBy, throughRules } from './usage';

const COMMENT_WIDTH = 100;
const MAX_FILE_NAME = 60;

/** Makes a draft the project's new level 1, in new files beside the domain that it comes from. */
export function addingLevel(source: ProjectSource, project: Project, draft: Draft): ProjectEdit {
  const [base] = project.levels;
  const folder = base.domainFile.slice(0, base.domainFile.lastIndexOf('/') + 1);
  const stems = new FreshNames(
    Object.keys(source.files).map((file) => file.toLowerCase().replace(/(-projection)?\.pddl$/, '')),
  );
  const stem = stems
    .take((folder + draft.name.replace(/[^\p{L}\p{N}_-]/gu, '-').slice(0, MAX_FILE_NAME)).toLowerCase())
    .slice(folder.length);
  const [domain, projection] = [`${folder}${stem}.pddl`, `${folder}${stem}-projection.pddl`];
  const heading = comment(`${draft.title}, derived from ${base.domainFile}. ${draft.description}`);
  const files = [{ file: domain, text: heading + completeDomainText(withoutUnreadClock(draft.domain, project)) }];
  if (draft.projection) {
    files.push({
      file: projection,
      text: comment(`How ${domain} follows from ${base.domainFile}.`) + printProjection(draft.projection),
    });
  }
  const turnSeconds = Number((base.turnSeconds * draft.turns).toPrecision(12));
  const level = {
    domain,
    ...(draft.projection && { projection }),
    ...(turnSeconds !== 1 && { turnSeconds }),
    ...(draft.macros && {
      macros: Object.fromEntries(draft.macros.map(({ action, steps }) => [action.name, steps.map(callText)])),
    }),
  };
  // The old level 1 gets a threshold between its neighbours', which one written for it as the coarsest would hinder.
  const hasThreshold = project.settings.levels[0].observability !== undefined;
  const cleared = hasThreshold ? [{ path: ['levels', 0, 'observability'], value: undefined }] : [];
  return { files, settings: [...cleared, { path: ['levels', 0], value: level, insert: true }] };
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
