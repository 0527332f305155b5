import type { Job } from '../engine/jobs/job';
import { printNote } from './output';

const REPORT_EVERY_MS = 2000;

/** A job that stops `seconds` after the process began, and reports progress on standard error. */
export function timedJob(seconds = Number.POSITIVE_INFINITY): Job {
  let nextReport = REPORT_EVERY_MS;
  return {
    shouldStop: () => performance.now() > seconds * 1000,
    report: ({ label }) => {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_EVERY_MS;
      printNote(label);
    },
  };
}
