import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../../scripts/api/generated-files';

test('the declarations and the reference are those of the table of calls; else run `npm run generate`', () => {
  const files = generatedFiles();
  expect(files.size).toBe(2);
  for (const [path, text] of files) expect(readFileSync(path, 'utf8'), path).toBe(text);
});
