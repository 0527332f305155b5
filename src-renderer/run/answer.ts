import { useEffect, useRef, useState } from 'react';
import { useWorld } from './store';

/** The least time between two questions of one view, so that a fast world cannot flood the worker. */
const REST_MS = 80;

/**
 * The worker's latest answer about the run on show. `ask` runs again whenever `key` or the project changes, one
 * question at a time; meanwhile the last answer stays, unless it was about another run. Without a key nothing is asked.
 */
export function useAnswer<Answer>(key: string | undefined, ask: () => Promise<Answer>): Answer | undefined {
  const runKey = useWorld((state) => state.runKey);
  const world = useWorld((state) => state.world);
  const [last, setLast] = useState<{ runKey: number; answer?: Answer }>();
  const line = useRef<{ isBusy: boolean; next?(): Promise<void> }>({ isBusy: false }).current;

  useEffect(() => {
    if (key === undefined || !world) return;
    // A question fails where the run was replaced under it, and is then asked again.
    line.next = async () => setLast({ runKey, answer: await ask().catch(() => undefined) });
    const drain = async (): Promise<void> => {
      line.isBusy = true;
      for (let { next } = line; next; { next } = line) {
        line.next = undefined;
        await next();
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
      line.isBusy = false;
    };
    if (!line.isBusy) void drain();
    return () => {
      line.next = undefined;
    };
  }, [key, runKey, world]);

  return last?.runKey === runKey ? last.answer : undefined;
}
