import { create } from 'zustand';
import type { Progress } from '../../../src-main/engine/base/job';

export interface RunningJob {
  id: string;
  label: string;
  progress?: Progress;
  stop(): void;
}

/** The labelled calls that have not ended, oldest first. */
export const useJobs = create<{ jobs: RunningJob[] }>(() => ({ jobs: [] }));

export function addJob(job: RunningJob): void {
  useJobs.setState(({ jobs }) => ({ jobs: [...jobs, job] }));
}

export function updateJob(id: string, progress: Progress): void {
  useJobs.setState(({ jobs }) => ({ jobs: jobs.map((job) => (job.id === id ? { ...job, progress } : job)) }));
}

export function removeJob(id: string): void {
  useJobs.setState(({ jobs }) => ({ jobs: jobs.filter((job) => job.id !== id) }));
}
