import { useEffect, useState } from 'react';
import type { Progress } from '../../../src-main/engine/base/job';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import type { TypicalDay } from '../../../src-main/engine/tools/profile/typical-day';
import { call, isStopped } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { errorText } from '../../shell/ui/toast';

/** A run begins once the project has been left alone for this long. */
const PAUSE_MS = 300;
/** A slow world runs for one whole day only, and is shown as it goes. */
const LENGTH = { days: 3, milliseconds: 5000 };

export interface DayOnShow {
  day?: TypicalDay;
  fault?: string;
  /** It is of the project as it was before the latest edit. */
  isStale: boolean;
  isRunning: boolean;
}

interface Outcome extends Omit<DayOnShow, 'isStale'> {
  source: ProjectSource;
  key: string;
}

/** Runs a site of the project in the background after each edit, while `active` is set. */
export function useTypicalDay(kinds: string[], site: number, active: boolean): DayOnShow {
  const source = useWorkspace((state) => state.source);
  const key = JSON.stringify({ kinds, site });
  const [latest, setLatest] = useState<Outcome>();
  const isStale = latest?.source !== source || latest?.key !== key;
  const isRunning = isStale || latest.isRunning;
  useEffect(() => {
    if (!source || !active || !isRunning) return;
    const outdated = new AbortController();
    const made = { source, key, isRunning: false };
    const onProgress = ({ interim }: Progress): void => {
      if (interim) setLatest({ ...made, day: interim as TypicalDay, isRunning: true });
    };
    const run = (): Promise<void> =>
      call('profile.day', { source, ...JSON.parse(key), ...LENGTH }, { signal: outdated.signal, onProgress }).then(
        (day) => setLatest({ ...made, day, fault: day ? undefined : 'the project has errors' }),
        (error) => void (isStopped(error) || setLatest({ ...made, fault: errorText(error) })),
      );
    const timer = setTimeout(run, latest ? PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [source, key, active, isRunning]);
  return { day: latest?.day, fault: latest?.fault, isStale, isRunning };
}
