import { parse } from 'jsonc-parser';
import { kingdomFiles } from '../../../scripts/kingdom/files';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { readProjectSource } from '../../../src-main/files/project-folder';

/** The kingdom as its own generator makes it, with another number of towns or traders. Its sites are lifted. */
export function kingdomOf(size: { towns: number; traders?: number }): ProjectSource {
  const { source } = readProjectSource('resources/examples/kingdom');
  return { ...source, files: { ...source.files, ...kingdomFiles(source.files['alibi.json'], size) } };
}

/**
 * The valley with pedlars who roam from its two villages. Its sites are grounded. Without `trade`, people buy from and
 * give to the villagers only, so that no action joins two travellers.
 */
export function valleyOf(pedlars: number, { trade = true } = {}): ProjectSource {
  const { files } = readProjectSource('resources/embedding/valley').source;
  const settings = parse(files['alibi.json']);
  const names = Array.from({ length: pedlars }, (_, index) => `pedlar-${index + 1}`);
  for (const [index, name] of names.entries())
    settings.travel.travellers.push({ name, home: settings.sites[index % 2].name, roams: true });
  const problem = files['village.pddl']
    .replace('(:objects', `(:objects ${names.join(' ')}`)
    .replace('(:init', `(:init ${names.map((name) => `(= (coins ${name}) 5) (= (apples ${name}) 2)`).join(' ')}`);
  const own = { ...files, 'alibi.json': JSON.stringify(settings), 'village.pddl': problem };
  return {
    files: trade ? own : Object.fromEntries(Object.entries(own).map(([path, text]) => [path, withVillagers(text)])),
  };
}

function withVillagers(text: string): string {
  return text
    .replace('(:types', '(:types villager - person')
    .replace(/\(\?p (\?seller|\?to) - person/g, '(?p - person $1 - villager')
    .replace(/\(:objects (.*)ann ben /, '(:objects ann ben - villager $1');
}
