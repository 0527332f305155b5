import type { Moment } from '../../../src-main/engine/regions/planning/site/views';
import { useAnswer } from '../../run/answer';
import { useWorld } from '../../run/store';

/** Returns the worker's answer about the state on show. It asks again whenever that state or `key` changes. */
export function useAnswerAtMoment<Answer>(key: string, ask: (moment: Moment) => Promise<Answer>): Answer | undefined {
  const moment = useWorld((state) => state.moment);
  const version = useWorld(({ status }) => `${status?.revision} ${status?.level}`);
  return useAnswer(JSON.stringify([moment, version, key]), () => ask(moment));
}
