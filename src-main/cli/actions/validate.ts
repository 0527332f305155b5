import { countText } from '../../engine/base/count-text';
import { startOfFile } from '../../engine/pddl/diagnostic';
import { readPlan } from '../../engine/pddl/reading/read-plan';
import { validatePlan } from '../../engine/search/validate-plan';
import { readTextFile } from '../../files/read';
import { readTaskFiles } from '../input/input';
import { EXIT } from '../process/exit-status';
import { type OutputOptions, printDiagnostics, printResult, requireNoErrors } from '../process/output';
import { timedJob } from '../process/timed-job';

export type ValidateOptions = OutputOptions & { timeLimit?: number };

export function validate(domainPath: string, problemPath: string, planPath: string, options: ValidateOptions): void {
  const { domain, problem } = readTaskFiles(domainPath, problemPath);
  const plan = readPlan(readTextFile(planPath).text, planPath);
  requireNoErrors(plan.diagnostics);
  const verdict = validatePlan(domain, problem, plan.model, timedJob(options.timeLimit));
  if (verdict.valid) {
    for (const { step, message } of verdict.warnings ?? []) {
      const place = plan.locate(plan.model[step - 1]) ?? startOfFile(planPath);
      printDiagnostics([{ ...place, severity: 'warning', code: 'update-clash', message }]);
    }
    const cost = verdict.cost === null ? 'but the metric has no value' : `cost ${verdict.cost}`;
    printResult(options, verdict, () => `valid: ${countText(verdict.steps, 'step')}, ${cost}`);
    return;
  }
  const place = 'step' in verdict ? plan.locate(plan.model[verdict.step - 1]) : undefined;
  const where = place ? `${place.file}:${place.line}:${place.column}: ` : '';
  printResult(options, { ...verdict, place }, () => `invalid: ${where}${verdict.message}`);
  process.exitCode = EXIT.no;
}
