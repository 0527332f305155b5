/**
 * Work that is spread over many frames needs a machine that nobody else moves. Making one costs as much as loading the
 * problem, so the sites and runs of a model keep one to lend.
 */

import type { LiftedModel } from '../model/model';
import { Machine } from './machine';

const spares = new WeakMap<LiftedModel, Machine>();

/** The machine may be in any state, so load one first. It need not be returned. */
export function borrowMachine(model: LiftedModel): Machine {
  const machine = spares.get(model) ?? new Machine(model);
  spares.delete(model);
  return machine;
}

export function returnMachine(machine: Machine): void {
  spares.set(machine.model, machine);
}
