import { z } from 'zod';
import { diagnosticText, type Diagnostic as Finding } from '../engine/pddl/diagnostic';
import { PROJECT_FILE, type ProjectSource } from '../engine/project/source';
import { checked } from './call';
import { AlibiError, type Diagnostic } from './error';

const bytes = z.custom<Uint8Array>(ArrayBuffer.isView);
const filesSchema = z.object({
  files: z.record(z.string(), z.union([z.string(), bytes], 'expected the text of a file, or its bytes')),
});

export function sourceOf(given: unknown): ProjectSource {
  const source = { files: {} as Record<string, string>, binaries: {} as Record<string, Uint8Array> };
  for (const [written, content] of Object.entries(checked(filesSchema, { files: given }).files)) {
    const path = written
      .normalize()
      .replaceAll('\\', '/')
      .replace(/^(\.\/)+/, '');
    if (typeof content === 'string') source.files[path] = content.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
    else source.binaries[path] = content;
  }
  if (!Object.hasOwn(source.files, PROJECT_FILE))
    throw new AlibiError('project', `the files must hold the text of ${PROJECT_FILE}`);
  return source;
}

export function diagnosticsOf(findings: Finding[]): Diagnostic[] {
  return findings.flatMap(({ file, line, column, severity, message }) =>
    severity === 'hint' ? [] : [{ file, line, column, severity, message }],
  );
}

export function faultyProject(findings: Finding[]): AlibiError {
  const errors = findings.filter(({ severity }) => severity === 'error');
  return new AlibiError('project', errors.map(diagnosticText).join('\n'), diagnosticsOf(findings));
}
