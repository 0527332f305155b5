import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { roadsOf, tourOf, townsOf, tradersOf } from './country';
import { POPULATIONS, type Population } from './people';
import { townProblem } from './town';

/** Replaces a list of alibi.json, with an item on each line. */
function withList(text: string, [path, items]: [string[], object[]]): string {
  const { offset, length } = findNodeAtLocation(parseTree(text) as Node, path) as Node;
  const indent = '  '.repeat(path.length);
  const lines = items.map((item) =>
    JSON.stringify(item, null, 1)
      .replace(/(\[)\s+|\s+(\])/g, '$1$2')
      .replace(/\s+/g, ' '),
  );
  const list = `[\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}]`;
  return text.slice(0, offset) + list + text.slice(offset + length);
}

const fileOf = ({ name }: Population): string => `towns/${name}.pddl`;

/** The generated files of a kingdom of any size, by their paths. `settings` is the text of the example's alibi.json. */
export function kingdomFiles(settings: string, size: { towns: number; traders?: number }): Record<string, string> {
  const towns = townsOf(size.towns);
  const traders = tradersOf(towns, size.traders);
  const lists: [string[], object[]][] = [
    [['sites'], towns.map(({ name, position, population }) => ({ name, position, problem: fileOf(population) }))],
    [['observer', 'path'], tourOf(towns)],
    [['travel', 'roads'], roadsOf(towns)],
    [['travel', 'travellers'], traders.map(({ name, home }) => ({ name, home: home.name, roams: true }))],
  ];
  const problems = POPULATIONS.map((population) => {
    const atHome = traders.filter(({ home }) => home.population === population).map(({ name }) => name);
    return [fileOf(population), townProblem(population, atHome)];
  });
  return { ...Object.fromEntries(problems), 'alibi.json': lists.reduce(withList, settings) };
}
