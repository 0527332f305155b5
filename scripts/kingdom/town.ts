import type { Population, Trade } from './people';
import { CORNERS, COTTAGES, FIELDS, STREETS } from './streets';

const FAMILY_SIZE = 10;

/** Those of a trade with several workplaces take them in turn. */
const WORKPLACES: Record<Trade, string[]> = {
  farmer: FIELDS,
  miller: ['mill'],
  baker: ['bakery'],
  innkeeper: ['inn'],
  grocer: ['market'],
  smith: ['smithy'],
  weaver: ['weavers-yard', 'goose-green'],
};

interface Villager {
  name: string;
  trade: Trade;
  home: string;
  workplace: string;
}

/** The trades are dealt out over the families, so that every family has several. */
function villagersOf({ trades, givenNames, familyNames }: Population): Villager[] {
  const [given, families] = [givenNames.split(' '), familyNames.split(' ')];
  const roll = Object.entries(trades).flatMap(([trade, count]) => Array<Trade>(count).fill(trade as Trade));
  if (roll.length !== FAMILY_SIZE * families.length) throw new Error(`${roll.length} people need other family names.`);
  return roll.map((trade, index) => {
    const [family, member] = [index % families.length, Math.floor(index / families.length)];
    return {
      name: `${given[(7 * family + 3 * member) % given.length]}-${families[family]}`,
      trade,
      home: COTTAGES[family % COTTAGES.length],
      workplace: WORKPLACES[trade][(family + member) % WORKPLACES[trade].length],
    };
  });
}

/** At eight in the morning everybody is at work, with a purse, a larder and a sickle that days of life have left. */
function factsOf({ name, trade, home, workplace }: Villager, index: number): string {
  const numbers = { coins: 8 + (index % 17), loaves: index % 5, ...(trade === 'farmer' && { wear: index % 7 }) };
  return [
    `(home ${name} ${home}) (works-at ${name} ${workplace}) (at ${name} ${workplace})`,
    ...Object.entries(numbers).map(([fluent, value]) => `(= (${fluent} ${name}) ${value})`),
  ].join(' ');
}

export function inRows(items: string[], length: number): string[] {
  return Array.from({ length: Math.ceil(items.length / length) }, (_, row) =>
    items.slice(row * length, (row + 1) * length).join(' '),
  );
}

/** The PDDL problem of the towns with this population, where these traders are at home. */
export function townProblem(population: Population, traders: string[]): string {
  const villagers = villagersOf(population);
  const namesOf = (trade: string): string[] => villagers.filter((each) => each.trade === trade).map(({ name }) => name);
  const namesByType = {
    cottages: COTTAGES,
    field: FIELDS,
    corner: CORNERS,
    trader: traders,
    ...Object.fromEntries(Object.keys(population.trades).map((trade) => [trade, namesOf(trade)])),
  };
  const objects = Object.entries(namesByType).flatMap(([type, names]) =>
    inRows(names, 7).map((row) => `${row} - ${type}`),
  );
  const mouths = villagers.length;
  const cloth = Math.min(30, population.trades.weaver);
  const facts = [
    `(= (mouths) ${mouths}) (= (grain) 120) (= (flour) 20) (= (bread) ${2 * mouths}) (= (ale) ${mouths}) (= (cloth) ${cloth})`,
    FIELDS.map((field) => `(= (crop ${field}) 30)`).join(' '),
    '(meeting-place market) (meeting-place inn)',
    ...inRows(
      STREETS.map(([from, to]) => `(street ${from} ${to})`),
      2,
    ),
    ...traders.map((name) => `(at ${name} gate) (= (coins ${name}) 24) (= (bolts ${name}) 4)`),
    ...villagers.map(factsOf),
  ];
  return `; ${population.description}, of ${mouths} people.
(define (problem ${population.name})
  (:domain kingdom)
  (:objects
    ${objects.join('\n    ')})
  (:init
    ${facts.join('\n    ')})
  (:goal (and)))
`;
}
