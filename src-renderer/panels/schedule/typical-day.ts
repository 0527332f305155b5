import { useEffect, useState } from 'react';
import type { TypicalDay } from '../../../src-main/engine/tools/profile/typical-day';
import { call, isStopped } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { errorText } from '../../shell/ui/toast';

/** A run begins once the project has been left alone for this long. */
const PAUSE_MS = 300;

export interface DayOnShow {
  day?: TypicalDay;
  fault?: string;
  /** It is of the project as it was before the latest edit. */
  isStale: boolean;
}

/** Runs the project in the background after each edit, while `active` is set. */
export function useTypicalDay(kinds: string[], active: boolean): DayOnShow {
  const source = useWorkspace((state) => state.source);
  const key = kinds.join(' ');
  const [latest, setLatest] = useState<{ source: unknown; key: string; day?: TypicalDay; fault?: string }>();
  const isStale = latest?.source !== source || latest?.key !== key;
  useEffect(() => {
    if (!source || !active || !isStale) return;
    const outdated = new AbortController();
    const run = (): Promise<void> =>
      call('profile.day', { source, kinds: key.split(' ') }, { signal: outdated.signal }).then(
        (day) => setLatest({ source, key, day, fault: day ? undefined : 'the project has errors' }),
        (error) => void (isStopped(error) || setLatest({ source, key, fault: errorText(error) })),
      );
    const timer = setTimeout(run, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [source, key, active, isStale]);
  return { day: latest?.day, fault: latest?.fault, isStale };
}
