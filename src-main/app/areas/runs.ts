import { z } from 'zod';
import type { Args, Channel, Result } from '../../contract/contract';
import { defineArea, RelayedFailure } from '../area';
import { runStore } from '../profile';
import { callWorker } from '../workers';

const args = z.object({ root: z.string().min(1).max(4096) });

async function ask<C extends Channel>(id: string, channel: C, args: Args<C>): Promise<Result<C>> {
  const reply = await callWorker({ id, channel, args });
  if ('failure' in reply) throw new RelayedFailure(reply.failure);
  return reply.value as Result<C>;
}

export default defineArea('runs', {
  keep: {
    args,
    async run({ root }, id) {
      const kept = await ask(id, 'world.keptRuns', {});
      if (kept) await runStore.put(root, kept.text);
    },
  },
  restore: {
    args,
    async run({ root }, id) {
      const { unreadable, ...restored } = await ask(id, 'world.restoreRuns', { text: await runStore.read(root) });
      if (!unreadable) return restored;
      const path = await runStore.setAside(root);
      await ask(id, 'world.restoreRuns', {});
      return { names: [], setAside: { path, isNewer: unreadable === 'newer' } };
    },
  },
});
