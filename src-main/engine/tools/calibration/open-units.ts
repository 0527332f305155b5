import { Refusal } from '../../base/refusal';
import type { ProjectSource } from '../../project/source/source';
import { kindOf } from '../../project/source/source';
import { loadScenario } from '../../regions/map-kinds/load';
import { UnitsScenario } from '../../regions/units/scenario';

/** Throws a `Refusal` with the project's first error. */
export function openUnits(source: ProjectSource): UnitsScenario {
  if (kindOf(source) !== 'units')
    throw new Refusal(`only planning and units worlds are calibrated; this is a ${kindOf(source)} world`);
  const { scenario, diagnostics } = loadScenario(source) ?? {};
  if (scenario instanceof UnitsScenario) return scenario;
  throw new Refusal(diagnostics?.find(({ severity }) => severity === 'error')?.message);
}
