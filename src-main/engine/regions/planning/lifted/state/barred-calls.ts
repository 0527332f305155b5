import type { LiftedSchema } from '../model/schema';

interface NumberedCall {
  schema: LiftedSchema;
  self: number;
  objects: readonly number[];
}

/** The calls that failed in the game. Their agents neither choose them nor plan with them. */
export class BarredCalls {
  /** Test this first in a hot loop. */
  isEmpty = true;
  private byAgent = new Map<number, NumberedCall[]>();

  replace(calls: readonly NumberedCall[]): void {
    this.isEmpty = calls.length === 0;
    this.byAgent = new Map();
    for (const call of calls) this.byAgent.set(call.self, [...(this.byAgent.get(call.self) ?? []), call]);
  }

  concern(self: number): boolean {
    return !this.isEmpty && this.byAgent.has(self);
  }

  /** The place of the agent among `objects` may hold anything. */
  has(schema: LiftedSchema, self: number, objects: readonly number[]): boolean {
    const own = this.isEmpty ? undefined : this.byAgent.get(self);
    if (own === undefined) return false;
    for (const call of own)
      if (call.schema === schema && call.objects.every((each, at) => at === schema.actorAt || each === objects[at]))
        return true;
    return false;
  }
}
