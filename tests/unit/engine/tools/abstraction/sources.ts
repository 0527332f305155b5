import { expect } from 'vitest';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { example } from '../../../support/worlds';

export function replaced(source: ProjectSource, file: string, from: string | RegExp, to: string): ProjectSource {
  const { files } = source;
  const text = files[file].replace(from, to);
  expect(text).not.toBe(files[file]);
  return { ...source, files: { ...files, [file]: text } };
}

/** One rover and one sample. */
export function smallRovers(settings: object = {}) {
  const others = /\([^()]*(rover2|battery2|sample[2-6])[^()]*\)| (rover2|battery2|sample[2-6])/g;
  const [objects, rest] = example('rovers').files['problem.pddl'].split('(:init');
  const problem = `${objects.replace(/ (rover2|battery2|sample[2-6])/g, '')}(:init${rest.replace(others, '')}`;
  return { files: { ...example('rovers', settings).files, 'problem.pddl': problem } };
}
