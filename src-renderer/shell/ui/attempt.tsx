import { type ReactNode, useState } from 'react';
import { isStopped } from '../bridge/call';
import { Banner } from './kit';
import { errorText } from './toast';
import { asSentence } from './wording';

export interface Attempts {
  /** Resolves with whether the work succeeded. */
  attempt(work: Promise<unknown>): Promise<boolean>;
  /** Why the latest attempt failed, for the form to show. */
  refusal: ReactNode;
  isBusy: boolean;
}

export function useAttempts(): Attempts {
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const attempt = async (work: Promise<unknown>): Promise<boolean> => {
    setFault(undefined);
    setBusy(true);
    try {
      await work;
      return true;
    } catch (error) {
      if (!isStopped(error)) setFault(asSentence(errorText(error)));
      return false;
    } finally {
      setBusy(false);
    }
  };
  return { attempt, isBusy, refusal: fault && <Banner tone="error">{fault}</Banner> };
}
