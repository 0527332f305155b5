import type { Cell } from '../measuring/csv';
import type { Believability, Unmeasured } from './believability';

export type BelievabilityRow = [kind: string, name: string, mode: string | null, value: Cell];

const KIND = 'believability';

export function believabilityRows(result: Believability | Unmeasured | undefined): BelievabilityRow[] {
  if (!result) return [];
  if ('unmeasured' in result) return [[KIND, 'not measured', null, result.unmeasured]];
  const { seeds, seconds, cost, counters } = result;
  const bothModes = (kind: string, name: string, means: { finest: number; adaptive: number }): BelievabilityRow[] => [
    [kind, name, 'full', means.finest],
    [kind, name, 'visited', means.adaptive],
  ];
  return [
    [KIND, 'seeds', null, seeds],
    [KIND, 'seconds', null, seconds],
    [KIND, 'saving with alibis', null, cost.saving],
    ...bothModes(KIND, 'milliseconds a run', cost),
    [KIND, 'milliseconds of the dearest arrival', 'visited', cost.arrival],
    [KIND, 'milliseconds of the stories of an arrival', 'visited', cost.stories],
    ...counters.flatMap((counter) =>
      bothModes(counter.isFair ? 'fair counter' : 'unfair counter', counter.name, counter),
    ),
    ...(['state', 'story'] as const).flatMap((evidence): BelievabilityRow[] => [
      [KIND, `${evidence} told`, null, result[evidence].share],
      ...result[evidence].telltales.flatMap((telltale) => bothModes('tell-tale', telltale.name, telltale)),
    ]),
  ];
}
