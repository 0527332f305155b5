/** Translates between the numbers that a machine uses and the names that users see. */

import { type Call, callText } from '../../../../pddl/model';
import { WORLD_AGENT } from '../../site/views';
import type { Act } from '../model/entries';
import type { TableLayout } from '../model/layout';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import type { Machine } from './machine';

export function cellCall({ universe }: LiftedModel, layout: TableLayout, cell: number): Call {
  return { name: layout.name, terms: layout.objectsAt(cell).map((object) => universe.names[object]) };
}

export function cellText({ model, tables }: Machine, table: number, cell: number): string {
  return callText(cellCall(model, tables[table].layout, cell));
}

export function agentName({ universe }: LiftedModel, agent: number): string {
  return universe.names[agent] ?? WORLD_AGENT;
}

export function namedAct(
  model: LiftedModel,
  schema: LiftedSchema,
  self: number,
  objects: readonly number[],
  isTold = false,
): Act {
  const { names } = model.universe;
  const terms = schema.parameters.map((_, at) => names[at === schema.actorAt ? self : objects[at]]);
  const act: Act = { agent: agentName(model, self), call: { name: schema.action.name, terms } };
  if (isTold) act.told = true;
  return act;
}

/** Translates a call into numbers. Returns `undefined` if the model has no such action or the objects do not fit it. */
export function numberedCall(
  model: LiftedModel,
  { name, terms }: Call,
): { schema: LiftedSchema; self: number; objects: number[] } | undefined {
  const objects = terms.map((term) => model.universe.numberOf(term));
  const schema = model.schemas.find(
    ({ action, parameters }) =>
      action.name === name &&
      parameters.length === objects.length &&
      parameters.every(({ kind }, at) => kind.has[objects[at]] === 1),
  );
  return schema && { schema, self: objects[schema.actorAt] ?? model.universe.world, objects };
}
