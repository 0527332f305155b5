import { create } from 'zustand';
import type { Result } from '../../../src-main/contract/contract';
import type { Progress } from '../../../src-main/engine/base/job';
import { askInTurn, interrupt } from '../../run/queue';
import { type CallOptions, call } from '../../shell/bridge/call';
import { focusPanel } from '../../shell/frame/layout';

const MOST_ANSWERS = 5000;

export type PastPage = 'ask' | 'follow' | 'witnesses' | 'goals';

interface PastState {
  page: PastPage;
  question: string;
  /**
   * The times as they were typed. With neither, the question is about the whole run. Without `until`, it is about one
   * instant.
   */
  at: string;
  until: string;
  /** The last answer. It filters the timeline until it is cleared. */
  answered?: Result<'world.answers'> & { question: string };
  /** Set while alibis are being found. */
  progress?: Progress;
}

export const usePast = create<PastState>(() => ({ page: 'ask', question: '', at: '', until: '' }));

export function showPage(page: PastPage): void {
  usePast.setState({ page });
  setTimeout(() => focusPanel('past'));
}

/** Runs a question in its turn, and shows its progress in the panel. */
export function refining<Answer>(work: (options: CallOptions) => Promise<Answer>): Promise<Answer> {
  return askInTurn(async (options) => {
    const onProgress = (progress: Progress): void => {
      usePast.setState({ progress });
      options.onProgress?.(progress);
    };
    usePast.setState({ progress: { label: 'Looking into the past' } });
    try {
      return await work({ ...options, onProgress });
    } finally {
      usePast.setState({ progress: undefined });
    }
  });
}

export function askThePast(): Promise<void> {
  const { question, at, until } = usePast.getState();
  const stretch = { from: at.trim() || '0', to: until.trim() || at.trim() || 'now' };
  clearAnswers();
  return refining(async (options) => {
    const answers = await call('world.answers', { question, ...stretch, limit: MOST_ANSWERS }, options);
    usePast.setState({ answered: { ...answers, question } });
  });
}

export async function refinePast(until: string): Promise<void> {
  await refining((options) => call('world.refinePast', { until }, options));
}

export function stopRefining(): void {
  if (usePast.getState().progress) interrupt();
}

export function clearAnswers(): void {
  usePast.setState({ answered: undefined });
}
