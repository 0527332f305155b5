import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { diagnosticText } from '../../../src-main/engine/pddl/diagnostic';
import { readDomain } from '../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../src-main/engine/pddl/reading/read-problem';
import type { Read } from '../../../src-main/engine/pddl/syntax/read-result';

export const CASES = 'tests/fixtures/pddl-cases';
export const IPC = '../shared/ipc';

export const textOf = (...path: string[]) => readFileSync(join(...path), 'utf8');

/** The model, or a throw with the errors. */
export function soundModel<T>({ model, diagnostics }: Read<T>): T {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(errors.map(diagnosticText).join('\n'));
  return model;
}

export function taskOf(domainText: string, problemText: string) {
  const domain = soundModel(readDomain(domainText, 'domain.pddl'));
  return { domain, problem: soundModel(readProblem(problemText, 'problem.pddl', domain)) };
}

export function fixtureCases() {
  return readdirSync(CASES).map((name) => ({
    name,
    domainText: textOf(CASES, name, 'domain.pddl'),
    problemText: textOf(CASES, name, 'problem.pddl'),
    expected: JSON.parse(textOf(CASES, name, 'expected.json')),
  }));
}

/** Empty where the shared folder is absent. */
export function competitionTasks(): { domain: string; problem: string; plan?: { file: string; cost: number } }[] {
  return existsSync(IPC) ? JSON.parse(textOf(IPC, 'expected.json')) : [];
}
