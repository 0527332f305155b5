import { LimitError } from '../../../base/job';
import { errandDomain } from '../../../project/loading/errand-domain';
import { followedBy } from '../../../project/loading/project-edit';
import { domainDiff } from '../../domains/domain-diff';
import { addingLevel, errandLevel, type LevelFiles } from '../derived/add-level';
import type { FinerLevels } from '../derived/finer-levels';
import { fitErrands } from '../errands/fit';
import { BY_CONSTRUCTION } from '../verification/summary';
import type { Candidate } from './proposal';
import type { TimeShare } from './time-share';

/** The share of the time that fitting may take. */
const FITTING_SHARE = 0.45;
/** The observability from which the finest level runs, unless the project had one for it. */
const USUAL_THRESHOLD = 0.5;

/** Fits an errand level to a project's finest level, or says in a sentence why there is none. */
export function proposeErrands(
  finest: FinerLevels,
  time: TimeShare,
  { threshold, files }: { threshold?: number; files?: LevelFiles },
): Candidate | { reason: string } {
  const { source, project } = finest;
  const fit = fitted(finest, time);
  if ('reason' in fit) return fit;
  const [{ domain, domainFile }] = project.levels;
  const level = errandLevel(source, project, fit, files);
  return {
    id: 0,
    kind: 'errands',
    title: 'Errands',
    description: fit.description,
    recommended: false,
    verdict: 'proved',
    summary: BY_CONSTRUCTION,
    file: level.entry.domain,
    finerFile: domainFile,
    diff: domainDiff(domain, errandDomain(domain, fit.errands.moves)),
    turnSeconds: fit.turnSeconds,
    allowExtra: [],
    level,
    edit: followedBy(finest.edit, addingLevel(project, level, threshold || USUAL_THRESHOLD)),
  };
}

function fitted({ project }: FinerLevels, time: TimeShare): ReturnType<typeof fitErrands> {
  try {
    return fitErrands(project, time.stage(FITTING_SHARE, 'Errands'));
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return {
      reason: error.limit === 'size' ? `They could not be fitted: ${error.message}.` : 'Their fitting was cut short.',
    };
  }
}
