// Writes the generated parts of the kingdom example again: npx tsx scripts/kingdom/write.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { ROADS, TOUR, TOWNS, TRADERS } from './country';
import { POPULATIONS, type Population } from './people';
import { townProblem } from './town';

const FOLDER = new URL('../../resources/examples/kingdom/', import.meta.url);
const SETTINGS = new URL('alibi.json', FOLDER);

/** Replaces a list of alibi.json, with an item on each line. */
function writeList(path: string[], items: object[]): void {
  const text = readFileSync(SETTINGS, 'utf8');
  const { offset, length } = findNodeAtLocation(parseTree(text) as Node, path) as Node;
  const indent = '  '.repeat(path.length);
  const lines = items.map((item) =>
    JSON.stringify(item, null, 1)
      .replace(/(\[)\s+|\s+(\])/g, '$1$2')
      .replace(/\s+/g, ' '),
  );
  const list = `[\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}]`;
  writeFileSync(SETTINGS, text.slice(0, offset) + list + text.slice(offset + length));
}

const fileOf = ({ name }: Population): string => `towns/${name}.pddl`;

for (const population of POPULATIONS) {
  const traders = TRADERS.filter(({ home }) => home.population === population).map(({ name }) => name);
  writeFileSync(new URL(fileOf(population), FOLDER), townProblem(population, traders));
}
writeList(
  ['sites'],
  TOWNS.map(({ name, position, population }) => ({ name, position, problem: fileOf(population) })),
);
writeList(['observer', 'path'], TOUR);
writeList(['travel', 'roads'], ROADS);
writeList(
  ['travel', 'travellers'],
  TRADERS.map(({ name, home }) => ({ name, home: home.name, roams: true })),
);
