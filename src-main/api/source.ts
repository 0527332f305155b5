import { z } from 'zod';
import { decodeText, NotTextError } from '../engine/base/decode-text';
import { diagnosticText, type Diagnostic as Finding } from '../engine/pddl/diagnostic';
import { isBinaryFile, PROJECT_FILE, type ProjectSource } from '../engine/project/source/source';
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
    if (typeof content !== 'string' && isBinaryFile(path)) source.binaries[path] = content;
    else
      source.files[path] = textOf(path, content)
        .replace(/^\ufeff/, '')
        .replace(/\r\n?/g, '\n');
  }
  if (!Object.hasOwn(source.files, PROJECT_FILE))
    throw new AlibiError('project', `the files must hold ${PROJECT_FILE}`);
  return source;
}

function textOf(path: string, content: string | Uint8Array): string {
  try {
    return typeof content === 'string' ? content : decodeText(content).text;
  } catch (error) {
    throw error instanceof NotTextError ? new AlibiError('project', `${path}: ${error.message}`) : error;
  }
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
