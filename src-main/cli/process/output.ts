import { type Diagnostic, diagnosticText, hasErrors } from '../../engine/pddl/diagnostic';
import { EXIT, type ExitStatus } from './exit-status';
import { standardOutput, writeToStandardError } from './standard-output';

export interface OutputOptions {
  json?: boolean;
}

/** Ends a command with a status. An empty message means that the cause is already printed. */
export class CommandFailure extends Error {
  constructor(
    message: string,
    readonly status: ExitStatus = EXIT.badInput,
  ) {
    super(message);
  }
}

let hasResult = false;
const errors: Diagnostic[] = [];

/** Prints a command's result: one JSON value with `--json`, else its text. */
export function printResult(options: OutputOptions, value: unknown, text: () => string): void {
  hasResult = true;
  const output = options.json ? JSON.stringify(value, null, 2) : inert(text());
  if (output) printText(output.endsWith('\n') ? output : `${output}\n`);
}

/** With `--json`, a command that ends before it has a result still prints one value. */
export function printFailure(options: OutputOptions, message: string): void {
  const error = message || errors.map(diagnosticText).join('\n');
  if (!hasResult) printResult(options, { error, diagnostics: errors }, () => '');
}

export function printText(text: string): void {
  standardOutput.write(text);
}

export function printNote(text: string): void {
  writeToStandardError(`${inert(text)}\n`);
}

/** A control character in a name could give orders to the terminal. */
function inert(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r\f]/gu, '\uFFFD');
}

/** Prints errors and warnings. Hints are for the editor. */
export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) {
    if (diagnostic.severity !== 'hint') printNote(diagnosticText(diagnostic));
    if (diagnostic.severity === 'error') errors.push(diagnostic);
  }
}

/** Prints the diagnostics, and ends the command if one is an error. */
export function requireNoErrors(diagnostics: readonly Diagnostic[]): void {
  printDiagnostics(diagnostics);
  if (hasErrors(diagnostics)) throw new CommandFailure('');
}
