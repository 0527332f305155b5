/** `node node.mjs STEPS` */
import { readFileSync } from 'node:fs';
import * as library from 'alibi-studio';
import { play } from './play.mjs';

const host = { readBytes: readFileSync, now: () => performance.now(), print: console.log };
await play(library, readFileSync(process.argv[2], 'utf8'), host);
