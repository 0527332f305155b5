import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../../scripts/api/generated-files';

test('the declarations, the reference and the clients are those of the table of calls; else run `npm run generate`', () => {
  const paths: string[] = [];
  for (const [path, text] of generatedFiles()) {
    expect(readFileSync(path, 'utf8'), path).toBe(text);
    paths.push(path);
  }
  expect(paths.join(' ')).toMatch(/methods\.ts .*calls\.md .*Calls\.cs .*Calls\.cs\.meta .*calls\.gd/);
});
