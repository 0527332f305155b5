// Writes the models of the examples again: npx tsx scripts/models/write.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { MODELS } from './catalogue';
import { glbOf } from './glb';

for (const [example, models] of Object.entries(MODELS)) {
  const folder = new URL(`../../resources/examples/${example}/models/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, build] of Object.entries(models))
    writeFileSync(new URL(`${name}.glb`, folder), await glbOf(build()));
}
