// Writes the models of the kingdom example again: npx tsx scripts/kingdom/write-models.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { BUILDINGS } from './models/buildings';
import { glbOf } from './models/glb';
import { OUTDOORS } from './models/outdoors';

const folder = new URL('../../resources/examples/kingdom/models/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, build] of Object.entries({ ...BUILDINGS, ...OUTDOORS }))
  writeFileSync(new URL(`${name}.glb`, folder), glbOf(build()));
