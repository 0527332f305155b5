import type { Domain } from '../../pddl/model';
import { printDomain } from '../../pddl/printing/print';
import { readDomain } from '../../pddl/reading/read-domain';

/** The requirements that a domain's text uses and does not declare. */
export function missingRequirements(text: string): string[] {
  return [...new Set(readDomain(text, '').diagnostics.flatMap(({ data }) => data?.requirement ?? []))];
}

/** A derived domain as text, declaring all that it uses. */
export function completeDomainText(domain: Domain): string {
  return printDomain({
    ...domain,
    requirements: [...domain.requirements, ...missingRequirements(printDomain(domain))],
  });
}
