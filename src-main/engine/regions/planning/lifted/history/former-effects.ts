/**
 * A past state is computed by replaying the log. So when an edit changes what an action does, the run keeps the former
 * effect, and replays the acts from before the edit with it.
 */

import type { Action } from '../../../../pddl/model';
import { printEffect } from '../../../../pddl/printing/print';
import { readEffect } from '../../../../pddl/reading/read-condition';
import { simpleEffects } from '../../../../pddl/walk';
import { partsOf } from '../../directing/replacing';
import type { FormerEffect, WrittenEffect } from '../../formats/simulator';
import { type Effects, effectsTemplate } from '../code/actions';
import type { Machine } from '../machine/machine';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';

export function writtenEffects({ level }: LiftedModel): WrittenEffect[] {
  return level.domain.actions.map(writtenEffect);
}

/** Lists those of the effects that the model's actions no longer have, as former ones that held until a turn. */
export function replacedEffects(model: LiftedModel, effects: readonly WrittenEffect[], until: number): FormerEffect[] {
  const present = new Set(writtenEffects(model).map((each) => JSON.stringify(each)));
  return effects
    .filter(({ action, parameters, parts }) => !present.has(JSON.stringify({ action, parameters, parts })))
    .map((each) => ({ ...each, until }));
}

/** Returns what an action did in a turn. `formers` are in the order of the edits. */
export function effectsIn(
  machine: Machine,
  formers: readonly FormerEffect[],
  schema: LiftedSchema,
  turn: number,
): Effects {
  const { name, parameters } = schema.action;
  const former = formers.find((each) => each.until > turn && each.action === name);
  if (former?.parameters.length !== parameters.length) return machine.effects[schema.index];
  const key = `former ${schema.index} ${former.parameters} ${former.parts}`;
  return machine.compiled(key, () => {
    const { model } = machine;
    const { domain, problem } = model.level;
    const variables = parameters.map(({ types }, at) => ({ name: former.parameters[at], types }));
    // A part that the project can no longer state changed nothing that it can show.
    const parts = former.parts.flatMap((text) => {
      const read = readEffect(text, '', domain, problem.objects, variables);
      return read.diagnostics.some(({ severity }) => severity === 'error') ? [] : simpleEffects(read.model);
    });
    const scope = new Map(variables.map((variable, at) => [variable.name, schema.parameters[at]]));
    return effectsTemplate(model, schema, model.vocabulary.effect(parts, scope));
  });
}

function writtenEffect({ name, parameters, effect }: Action): WrittenEffect {
  return { action: name, parameters: parameters.map((each) => each.name), parts: partsOf(effect).map(printEffect) };
}
