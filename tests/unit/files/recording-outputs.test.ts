import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkOutputs } from '../../../src-main/files/outputs';
import { temporaryFolder } from '../support/temporary-folder';

it("lets nothing but another recording replace a game's recording", () => {
  const path = join(temporaryFolder({ 'bug.json': '{"format":1,"kind":"recording","packed":{}}' }), 'bug.json');
  const write = (kind) => () => checkOutputs([{ path, role: 'the output', kind }], []);
  for (const kind of ['run', 'result']) expect(write(kind)).toThrow("this is a game's recording");
  expect(write('recording')).not.toThrow();
});
