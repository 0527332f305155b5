import { z } from 'zod';
import type { WorldArea } from '../../contract/world';
import { call, flag, index, level, loading, moment, nothing, number, type Schemas, snapshot, text } from './parts';

const point = z.tuple([number, number, number]);
const sensed = z.object({ distance: number, visibility: number });
const reading = sensed.extend({ at: point.optional(), lookAt: point.optional(), sites: z.array(sensed).optional() });
const ofReading = z.object({ reading: reading.optional() });
const ofId = z.object({ id: index });
const ofText = z.object({ text });
const ofSite = z.object({ site: text });
const stretch = z.object({ from: text, to: text, limit: number });
const rowsAt = z.object({ moment, search: text.optional(), limit: number.optional() });
const lanes = z.object({
  first: number,
  count: number,
  filter: text,
  areAllOpen: flag,
  opened: z.array(z.tuple([text, flag])),
  find: text.optional(),
});

export const world: Schemas<WorldArea> = {
  load: loading,
  recover: nothing,
  restart: z.object({ seed: index.optional() }),
  playScript: z.object({
    name: text,
    turns: z.array(z.object({ level, calls: z.array(call) })),
    thenLevel: level.optional(),
  }),
  jump: z.object({ snapshot }),
  switchBranch: ofId,
  observe: ofReading,
  pinLevel: z.object({ level: level.optional() }),
  propose: ofReading,
  accept: nothing,
  deny: nothing,

  timeline: z.object({
    from: number,
    to: number,
    limit: number,
    scale: number.optional(),
    lanes: lanes.optional(),
    agents: z.array(text).optional(),
  }),
  detail: z.object({ turnId: index, agent: text.optional() }),
  shot: z.union([
    z.object({ turnId: index, step: z.literal([1, -1]).optional() }),
    z.object({ time: number }),
    z.literal('last'),
  ]),
  pastEvents: z.object({ limit: number }),
  frame: z.object({ moment }),
  snapshot: z.object({ moment }),
  historyFile: nothing,
  trail: z.object({ level }),
  facts: rowsAt,
  actions: rowsAt,
  whyNot: z.object({ moment, name: text, terms: z.array(text.optional()) }),

  forcible: z.object({ search: text, agent: text.optional(), limit: number }),
  changeTurn: z.object({ kind: z.enum(['force', 'deny']), call: text }),
  changeWorld: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('set'), effect: text }),
    z.object({ kind: z.literal('reveal'), condition: text, time: text }),
    z.object({ kind: z.literal('spawn'), pool: text, effect: text.optional() }),
    z.object({ kind: z.literal('retire'), agent: text }),
  ]),
  watch: ofText,
  unwatch: ofText,
  branch: z.object({ turnId: index.optional(), newSeed: flag }),
  deleteBranch: ofId,
  compareBranches: z.object({ ids: z.tuple([index, index]) }),
  runScript: z.object({ file: text, text }),
  savedRun: nothing,
  openSavedRun: z.object({ name: text, text }),
  startTape: z.object({ mode: z.enum(['recording', 'replaying']) }),
  tapedPath: nothing,
  stopTape: nothing,
  repertoire: nothing,
  ask: stretch.extend({ question: text }),
  refinePast: z.object({ until: text }),
  doings: stretch.extend({ agent: text }),
  failedGoals: z.object({ limit: number }),
  counters: nothing,
  status: nothing,

  chooseSite: ofSite,
  pinSite: ofSite.extend({ level: level.optional() }),
  setImportance: ofSite.extend({ importance: number }),
  setBudget: z.object({ budget: number.optional() }),
  sendTraveller: ofSite.extend({ traveller: text }),
  prepare: nothing,
  glimpses: z.object({ sites: z.array(text) }),
};
