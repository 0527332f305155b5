// Writes the generated file of the kingdom example again: npx tsx scripts/kingdom/write.ts
import { writeFileSync } from 'node:fs';
import { townProblem } from './town';

writeFileSync(new URL('../../resources/examples/kingdom/town.pddl', import.meta.url), townProblem(200));
