import { z } from 'zod';
import { index, level, moment, number, snapshot } from '../../api/studio/params';
import type { AbstractionArea, VerificationArea } from '../../contract/abstraction';
import type { CompareArea } from '../../contract/compare';
import type { GraphArea } from '../../contract/graph';
import type { PlannerArea } from '../../contract/planner';
import type { ProjectEdit } from '../../engine/project/loading/project-edit';
import type { Trail } from '../../engine/regions/planning/site/views';
import { ALGORITHMS, HEURISTICS } from '../../engine/search/space/request';
import type { CompareResult } from '../../engine/tools/compare/result';
import { flag, handedBack, loading, nothing, ofSource, type Schemas, text } from './parts';

const trail = handedBack<Trail>();
const ofState = z.object({ state: index });
const atLevel = ofSource.extend({ level: level.optional() });
const comparedLevel = z.object({ file: text, edit: handedBack<ProjectEdit>().optional() });
const runs = ofSource.extend({ seconds: number, seeds: index });

export const graph: Schemas<GraphArea> = {
  load: loading,
  generate: z.object({
    level,
    start: snapshot.optional(),
    depth: number.optional(),
    maxStates: number.optional(),
    tree: flag.optional(),
    oneAgent: flag.optional(),
    ignore: z.array(text).optional(),
    windowSize: number,
    historySteps: number,
  }),
  trace: z.object({ trace: z.object({ trail, moment }).optional(), condition: text.optional() }),
  select: ofState.partial(),
  expand: ofState,
  path: ofState,
  find: z.object({ condition: text }),
  statistics: nothing,
  patterns: nothing,
  highlight: z.object({ group: index.optional(), instance: index.optional() }),
  collapse: z.object({ group: index, isCollapsed: flag }),
  snapshot: ofState,
  addingMacro: ofSource.extend({
    group: index,
    name: text,
    level: level.or(z.literal('new')),
    replaced: z.array(text),
  }),
  compare: ofSource.extend({ before: comparedLevel, after: comparedLevel, depth: index, oneAgent: flag }),
  graphml: z.object({ light: flag, withPatterns: flag }),
  domainText: z.object({ level }),
  problemText: z.object({ level, start: snapshot.optional() }),
  planText: z.object({ trail }),
};

export const planner: Schemas<PlannerArea> = {
  plan: atLevel.extend({
    seconds: number,
    megabytes: number,
    strategy: z.object({
      algorithm: z.enum(ALGORITHMS).optional(),
      heuristic: z.enum(HEURISTICS).optional(),
      weight: number.optional(),
      optimal: flag.optional(),
    }),
  }),
  validate: atLevel.extend({ file: text, text }),
};

export const abstraction: Schemas<AbstractionArea> = {
  base: ofSource,
  propose: ofSource.extend({ pins: z.array(text), seconds: number }),
  renew: ofSource.extend({ seconds: number }),
};

export const verification: Schemas<VerificationArea> = { verify: ofSource };

export const compare: Schemas<CompareArea> = {
  run: runs,
  sweep: runs.extend({
    axes: z.union([z.literal([1, 2]), z.array(z.object({ setting: text, values: z.array(number) }))]),
  }),
  operators: runs,
  settings: ofSource,
  csv: z.object({ result: handedBack<CompareResult>() }),
};
