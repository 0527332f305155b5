import type { Moment } from '../../../src-main/engine/regions/planning/site/views';
import { useAnswer } from '../../run/answer';
import { useWorld } from '../../run/store';

/** The worker's answer about the state on show. `key` stands for the rest of the question. */
export function useAnswerAtMoment<Answer>(key: string, ask: (moment: Moment) => Promise<Answer>): Answer | undefined {
  const moment = useWorld((state) => state.moment);
  const version = useWorld(({ status }) => `${status?.revision} ${status?.level}`);
  return useAnswer(JSON.stringify([moment, version, key]), () => ask(moment));
}
