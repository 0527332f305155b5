import { useEffect, useState } from 'react';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import type { TypicalDay } from '../../../src-main/engine/tools/profile/typical-day';
import { call, isStopped } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { errorText } from '../../shell/ui/toast';

/** A run begins once the project has been left alone for this long. */
const PAUSE_MS = 300;
/** A world that gets through less than a day at first shows that much, and is then given longer for one whole day. */
const ATTEMPTS = [
  { days: 3, milliseconds: 5000 },
  { days: 1, milliseconds: 120_000 },
];

export interface DayOnShow {
  day?: TypicalDay;
  fault?: string;
  /** It is of the project as it was before the latest edit. */
  isStale: boolean;
  isRunning: boolean;
}

interface Attempt extends Omit<DayOnShow, 'isStale' | 'isRunning'> {
  source: ProjectSource;
  key: string;
  /** How many of the attempts have been made. */
  count: number;
}

/** Runs the project in the background after each edit, while `active` is set. */
export function useTypicalDay(kinds: string[], active: boolean): DayOnShow {
  const source = useWorkspace((state) => state.source);
  const key = kinds.join(' ');
  const [latest, setLatest] = useState<Attempt>();
  const isStale = latest?.source !== source || latest?.key !== key;
  const count = isStale ? 0 : latest.count;
  const isRunning = isStale || (count < ATTEMPTS.length && (latest.day?.days ?? 1) < 1);
  useEffect(() => {
    if (!source || !active || !isRunning) return;
    const outdated = new AbortController();
    const made = { source, key, count: count + 1 };
    const run = (): Promise<void> =>
      call('profile.day', { source, kinds: key.split(' '), ...ATTEMPTS[count] }, { signal: outdated.signal }).then(
        (day) => setLatest({ ...made, day, fault: day ? undefined : 'the project has errors' }),
        (error) => void (isStopped(error) || setLatest({ ...made, fault: errorText(error) })),
      );
    const timer = setTimeout(run, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [source, key, active, isRunning, count]);
  return { day: latest?.day, fault: latest?.fault, isStale, isRunning };
}
