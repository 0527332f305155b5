// Writes the generated parts of the kingdom example again: npx tsx scripts/kingdom/write.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { TOWN_NAMES } from './country';
import { kingdomFiles } from './files';

const FOLDER = new URL('../../resources/examples/kingdom/', import.meta.url);

const files = kingdomFiles(readFileSync(new URL('alibi.json', FOLDER), 'utf8'), { towns: TOWN_NAMES });
for (const [path, text] of Object.entries(files)) writeFileSync(new URL(path, FOLDER), text);
