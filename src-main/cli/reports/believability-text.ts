import type { Believability, Unmeasured } from '../../engine/tools/compare/believability/believability';

/** A line for each finding, and one on how they were measured. */
export function believabilityLines(result: Believability | Unmeasured): string[] {
  if ('unmeasured' in result) return [`cost and fairness were not measured: ${result.unmeasured}`];
  return [
    ...result.findings.map(({ topic, headline, detail }) => `${topic}: ${headline.toLowerCase()}. ${detail}`),
    result.method,
  ];
}
