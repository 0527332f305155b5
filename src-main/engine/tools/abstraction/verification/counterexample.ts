import { startOfFile } from '../../../pddl/diagnostic';
import { callText } from '../../../pddl/model';
import type { ProjectSource } from '../../../project/source/source';
import { obstaclesTo } from '../../../regions/planning/grounded/alibis/refiner/obstacles';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import { isJoint, membersOf } from '../../../regions/planning/grounded/level/joint-action';
import { HISTORY_FORMAT } from '../../../regions/planning/inspection/history-file';
import { endOfTurn } from '../../../regions/planning/site/site-simulation';
import type { Refutation } from './check';
import { questionOf } from './question';
import { unlessStopped } from './shortening';
import { driftAdvice, generalAdvice, suggestFix } from './suggested-fix';
import type { Counterexample, SuggestedFix } from './verdict';

export function counterexampleOf(refiner: Refiner, source: ProjectSource, refutation: Refutation): Counterexample {
  const { link, project } = refiner;
  const { coarse } = link;
  const { turns, state, action: last, obstacles } = refutation;
  const { claim, scope } = questionOf(refiner, state, last);
  const [action] = membersOf(last);
  const declaration = coarse.declarationOf(action);
  const place = (declaration && refiner.project.locate(declaration)) ?? startOfFile(coarse.level.domainFile);
  let end = 0;
  const played = [...turns, { level: coarse.number, actions: membersOf(last) }].map(({ level, actions }) => {
    const time = end;
    end = endOfTurn(time, project.levels[level - 1].turnSeconds);
    return { level, time, actions: actions.map(callText) };
  });
  const mend = (): SuggestedFix => {
    if (turns.at(-1)?.level === coarse.number) return driftAdvice(link, action);
    return isJoint(last) ? generalAdvice(link, action) : suggestFix(refiner, source, state, action);
  };
  return {
    format: HISTORY_FORMAT,
    turns: played,
    level: coarse.number,
    action: callText(action),
    place: { ...place, endLine: place.line, endColumn: place.column + `(:action ${action.name}`.length },
    obstacles: obstacles ?? unlessStopped(() => obstaclesTo(refiner, state, claim, scope), []),
    mend: unlessStopped(mend, generalAdvice(link, action)),
  };
}
