/** The window's calls that decide which run is on show, for every kind of world. */

import { z } from 'zod';
import { keptRunsText, readKeptRuns } from '../../engine/studio/kept-runs';
import { call, text } from '../call';
import { isRecording } from '../recording-start';
import { openRecording } from './game-calls';
import { index, source } from './params';
import type { Studio } from './studio';

export const RUN_CALLS = {
  load: call({
    summary: `Takes the project as it now stands, and gives its diagnostics. One with errors leaves the last good world
      on show, unless it \`isNew\`. An edit that can affect a run starts the main run again.`,
    params: { source, isNew: z.boolean() },
    async run({ session, modelCache }: Studio, { source, isNew }) {
      const models = await modelCache.read(source.binaries);
      if (isNew) session.close();
      return session.load(source, models).diagnostics;
    },
  }),
  recover: call({
    summary: 'After a load, takes up the runs of the worker before, if any. Unless `isResumed`, they wait as branches.',
    params: {},
    run({ session, options }: Studio) {
      const kept = options.takeKept?.();
      return kept && session.recover(kept.state, !kept.isSuspect);
    },
  }),
  keptRuns: call({
    summary: `The directed runs as a \`text\` to store, which is absent if there are none. Until \`restoreRuns\` has been
      called it gives nothing, and what is stored must stay.`,
    params: {},
    run({ session }: Studio) {
      const runs = session.runsToKeep;
      return runs && { text: runs.branches.length > 0 ? keptRunsText(runs) : undefined };
    },
  }),
  restoreRuns: call({
    summary: 'After a load, adds as branches what `keptRuns` last gave. A text that is `unreadable` changes nothing.',
    params: { text: z.string().optional() },
    run({ session }: Studio, { text }): { names: string[]; shownId?: number; unreadable?: 'damaged' | 'newer' } {
      const stored = text === undefined ? undefined : readKeptRuns(text);
      return typeof stored === 'string' ? { names: [], unreadable: stored } : session.restore(stored);
    },
  }),
  restart: call({
    summary: 'Starts a new main run, by default with the seed and the mode of the run on show.',
    params: { seed: index.optional(), mode: z.enum(['full', 'adaptive']).optional() },
    run: ({ session }: Studio, { seed, mode }) => session.restart(seed, mode),
  }),
  carryOn: call({
    summary: 'Brings back the main run that edits have restarted, as `reload` would, and gives the notes of that.',
    params: {},
    run: ({ session }: Studio) => session.carryOn(),
  }),
  branch: call({
    summary: 'Opens a branch from just after a turn, or without one from the playhead.',
    params: { turnId: index.optional(), newSeed: z.boolean() },
    run: ({ session }: Studio, { turnId, newSeed }) => session.branch(turnId, newSeed),
  }),
  switchBranch: call({
    summary: 'Puts another branch on show.',
    params: { id: index },
    run: ({ session }: Studio, { id }) => session.switchTo(id),
  }),
  deleteBranch: call({
    summary: 'Deletes a branch. The main run cannot be deleted.',
    params: { id: index },
    run: ({ session }: Studio, { id }) => session.deleteBranch(id),
  }),
  openSavedRun: call({
    summary: 'Opens what `save` or `recording` gave as a branch. One that is refused leaves everything as it was.',
    params: { name: text, text: z.string() },
    run: (studio: Studio, { name, text }) =>
      isRecording(text) ? openRecording(studio, name, text) : studio.session.openSaved(name, text),
  }),
};
