import { structuredPatch } from 'diff';
import type { Domain } from '../../pddl/model';
import { printDomain } from '../../pddl/printing/print';

/** A unified diff of two domains, both in the printer's layout. */
export function domainDiff(finer: Domain, coarser: Domain): string {
  const { hunks } = structuredPatch('', '', printDomain(finer), printDomain(coarser), undefined, undefined, {
    context: 2,
  });
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join('\n');
}
