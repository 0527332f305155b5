import { serve } from '../../../src-main/workers/serve';

let count = 0;

serve('sample', {
  count: () => ++count,
  fail() {
    throw new Error('it broke');
  },
  die: () => process.exit(7),
  runUntilStopped(_, job) {
    while (!job.shouldStop()) job.report({ label: 'running' });
    return 'partial';
  },
  hang(_, job) {
    job.report({ label: 'hanging' });
    for (;;);
  },
  chunks: () => ['a', Buffer.from('b')],
  *endlessChunks(_, job) {
    for (;;) {
      job.report({ label: 'writing' });
      yield 'more';
    }
  },
});
