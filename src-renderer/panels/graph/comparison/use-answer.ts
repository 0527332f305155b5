import { useEffect, useState } from 'react';
import { type CallOptions, isStopped } from '../../../shell/bridge/call';
import { errorText } from '../../../shell/ui/toast';

export interface Answer<Value> {
  /** While a new answer is awaited, this is still the last one. */
  value?: Value;
  fault?: string;
  isAwaited: boolean;
}

/** Asks again whenever `ask` is a new function, and stops the work that the earlier one began. */
export function useAnswer<Value>(ask: ((options: CallOptions) => Promise<Value>) | undefined): Answer<Value> {
  const [last, setLast] = useState<{ ask: typeof ask; value?: Value; fault?: string }>();
  useEffect(() => {
    const asking = new AbortController();
    ask?.({ signal: asking.signal }).then(
      (value) => setLast({ ask, value }),
      (error: unknown) => {
        if (!asking.signal.aborted) setLast({ ask, fault: isStopped(error) ? 'It was stopped.' : errorText(error) });
      },
    );
    return () => asking.abort();
  }, [ask]);
  const isAwaited = !ask || last?.ask !== ask;
  return { value: last?.value, fault: isAwaited ? undefined : last?.fault, isAwaited };
}
