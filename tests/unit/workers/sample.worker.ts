import { serve } from '../../../src-main/workers/runtime/serve';
import { SnapshotWriter } from '../../../src-main/workers/runtime/snapshot-writer';

let count = 0;
let hasKept = false;
const snapshotWriter = new SnapshotWriter(() => {
  hasKept = true;
  return { count };
});

const handlers = {
  keep: () => snapshotWriter.touch(),
  hasKept: () => hasKept,
  inherited: () => snapshotWriter.take(),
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
};

serve('sample', handlers, snapshotWriter);
