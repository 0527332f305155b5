/** Writes the library's method declarations, the manual's reference and the clients from the table of calls. */

import { writeFileSync } from 'node:fs';
import { generatedFiles } from './api/generated-files';

for (const [path, text] of generatedFiles()) writeFileSync(path, text);
