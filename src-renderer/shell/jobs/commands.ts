import { useJobs } from '../bridge/jobs';
import type { Command } from '../commands/registry';

export default [
  {
    id: 'jobs.stopAll',
    title: 'Stop Running Jobs',
    menu: 'Analyse',
    group: 'z-jobs',
    shortcut: 'Shift+F4',
    enabled: () => useJobs.getState().jobs.length > 0,
    run() {
      for (const job of useJobs.getState().jobs) job.stop();
    },
  },
] satisfies Command[];
