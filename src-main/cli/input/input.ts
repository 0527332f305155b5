import type { Domain, Problem } from '../../engine/pddl/model';
import { readDomain } from '../../engine/pddl/reading/read-domain';
import { readProblem } from '../../engine/pddl/reading/read-problem';
import { readTextFile } from '../../files/read';
import { requireNoErrors } from '../process/output';

/** Reads a domain and a problem, prints their diagnostics, and ends the command if one is an error. */
export function readTaskFiles(domainPath: string, problemPath: string): { domain: Domain; problem: Problem } {
  const domain = readDomain(readTextFile(domainPath).text, domainPath);
  requireNoErrors(domain.diagnostics);
  const problem = readProblem(readTextFile(problemPath).text, problemPath, domain.model);
  requireNoErrors(problem.diagnostics);
  return { domain: domain.model, problem: problem.model };
}
