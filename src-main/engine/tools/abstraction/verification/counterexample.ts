import { startOfFile } from '../../../pddl/diagnostic';
import { callText } from '../../../pddl/model';
import type { ProjectSource } from '../../../project/source/source';
import { obstaclesTo } from '../../../regions/planning/grounded/alibis/refiner/obstacles';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import { HISTORY_FORMAT } from '../../../regions/planning/inspection/history-file';
import type { Refutation } from './check';
import { questionOf } from './question';
import { unlessStopped } from './shortening';
import { generalAdvice, suggestFix } from './suggested-fix';
import type { Counterexample } from './verdict';

export function counterexampleOf(refiner: Refiner, source: ProjectSource, refutation: Refutation): Counterexample {
  const { coarse, fine } = refiner.link;
  const { turns: finer, state, action, obstacles } = refutation;
  const { claim, scope } = questionOf(refiner, state, action);
  const declaration = coarse.declarationOf(action);
  const place = (declaration && refiner.project.locate(declaration)) ?? startOfFile(coarse.level.domainFile);
  const timeOf = (turn: number): number => turn * fine.level.turnSeconds;
  return {
    format: HISTORY_FORMAT,
    turns: [
      ...finer.map((actions, turn) => ({ level: fine.number, time: timeOf(turn), actions: actions.map(callText) })),
      { level: coarse.number, time: timeOf(finer.length), actions: [callText(action)] },
    ],
    level: coarse.number,
    action: callText(action),
    place: { ...place, endLine: place.line, endColumn: place.column + `(:action ${action.name}`.length },
    obstacles: obstacles ?? unlessStopped(() => obstaclesTo(refiner, state, claim, scope), []),
    mend: unlessStopped(() => suggestFix(refiner, source, state, action), generalAdvice(refiner.link, action)),
  };
}
