/** The problem of tests/fixtures/worlds/guild-town, a town with three hand-written levels, at any size. */
import { CORNERS, COTTAGES, FIELDS, STREETS as KINGDOM_STREETS } from '../../../scripts/kingdom/streets';
import { inRows } from '../../../scripts/kingdom/town';

const BUILDINGS = ['market', 'bakery', 'inn', 'mill', 'gate'];
const STREETS = KINGDOM_STREETS.filter((street) => !street.includes('smithy'));

const GIVEN_NAMES =
  'ada bram cora dirk edda finn gwen hob ida joss kit lise milo nell osric pia rolf sib tam una'.split(' ');
const FAMILY_NAMES = 'ash birch croft dale fenn hale marsh reed thorn wold'.split(' ');

const TRADERS = 'ansel brisa col dunstan elke fulk greta hamo isolde jory kemp lettice'
  .split(' ')
  .map((name) => `${name}-carter`);

/** Ten villagers trade among themselves, at prices by which each earns what it spends. */
const GUILD = ['miller', 'baker', 'innkeeper', ...Array<string>(7).fill('farmer')];

interface Villager {
  name: string;
  role: string;
  home: string;
  workplace: string;
  /** The index of its guild's miller, whom the baker and the innkeeper follow. */
  guild: number;
}

function villagerAt(index: number): Villager {
  const role = GUILD[index % GUILD.length];
  const family = Math.floor(index / GIVEN_NAMES.length);
  const generation = Math.floor(family / FAMILY_NAMES.length);
  const name = `${GIVEN_NAMES[(index + family * 7) % GIVEN_NAMES.length]}-${FAMILY_NAMES[family % FAMILY_NAMES.length]}`;
  const workplaces: Record<string, string> = { miller: 'mill', baker: 'bakery', innkeeper: 'inn' };
  return {
    name: generation > 0 ? `${name}-${generation + 1}` : name,
    role,
    home: COTTAGES[Math.floor(index / 5) % COTTAGES.length],
    workplace: workplaces[role] ?? FIELDS[index % FIELDS.length],
    guild: index - (index % GUILD.length),
  };
}

/** The stocks are those of a town that has been at work for days. */
function stocksOf({ name, role }: Villager, index: number): string {
  const value = (fluent: string, amount: number): string => `(= (${fluent} ${name}) ${amount})`;
  const stocks: Record<string, string[]> = {
    miller: [value('coins', 60), value('grain', index % 7), value('flour', 1)],
    baker: [value('coins', 60), value('loaves', 20)],
    innkeeper: [value('coins', 30), value('ale', 16 + (index % 11))],
    farmer: [value('coins', 12), value('crop', index % 11)],
  };
  return [...stocks[role], value('stamina', 6 + (index % 11))].join(' ');
}

function factsOf(villager: Villager, index: number, all: Villager[]): string[] {
  const { name, role, home, workplace, guild } = villager;
  const [miller, baker, innkeeper] = all.slice(guild, guild + 3).map((member) => member.name);
  const haunts = [...new Set([home, workplace, 'mill', 'market', 'inn'])];
  const start = haunts[index % 2];
  return [
    `(home ${name} ${home}) (works-at ${name} ${workplace}) (visiting ${name} ${start}) (at ${name} ${start})`,
    haunts.map((haunt) => `(frequents ${name} ${haunt})`).join(' '),
    `${role === 'miller' ? '' : `(mills-for ${miller} ${name}) `}(bakes-for ${baker} ${name}) (brews-for ${innkeeper} ${name})`,
    stocksOf(villager, index),
  ];
}

/** A trader sells to two bakers, and buys from them, in whatever town it is. */
function factsOfTrader(name: string, index: number, all: Villager[]): string[] {
  const bakers = all.filter(({ role }) => role === 'baker');
  const partners = new Set([2 * index, 2 * index + 1].map((each) => bakers[each % bakers.length].name));
  return [
    `(visiting ${name} gate) (at ${name} gate) (newcomer ${name}) (frequents ${name} market) (frequents ${name} gate)`,
    [...partners].map((baker) => `(deals-with ${name} ${baker})`).join(' '),
    `(= (coins ${name}) 24) (= (loaves ${name}) 6) (= (stamina ${name}) 16)`,
  ];
}

/** By place, the next one on a shortest way to the building. */
function signpostsTo(building: string): Map<string, string> {
  const next = new Map<string, string>();
  const reached = [building];
  for (const place of reached) {
    for (const [from, to] of STREETS) {
      if (to !== place || reached.includes(from)) continue;
      next.set(from, place);
      reached.push(from);
    }
  }
  return next;
}

/** The PDDL problem of a town. `villagers` is a multiple of ten. */
export function guildTownProblem(villagers: number): string {
  const people = Array.from({ length: villagers }, (_, index) => villagerAt(index));
  const typed = (names: string[], type: string): string[] => inRows(names, 8).map((row) => `${row} - ${type}`);
  const objects = [
    ...typed(COTTAGES, 'cottages'),
    ...typed(FIELDS, 'field'),
    ...typed(CORNERS, 'corner'),
    ...typed(TRADERS, 'trader'),
    ...[...new Set(GUILD)].flatMap((role) =>
      typed(
        people.filter((person) => person.role === role).map(({ name }) => name),
        role,
      ),
    ),
  ];
  const signposts = [...BUILDINGS, ...COTTAGES, ...FIELDS].flatMap((building) =>
    inRows(
      [...signpostsTo(building)].map(([from, to]) => `(signpost ${from} ${to} ${building})`),
      2,
    ),
  );
  const facts = [
    '(= (baked) 0)',
    ...inRows(
      STREETS.map(([from, to]) => `(street ${from} ${to})`),
      2,
    ),
    ...signposts,
    ...people.flatMap(factsOf),
    ...TRADERS.flatMap((name, index) => factsOfTrader(name, index, people)),
  ];
  return `(define (problem town)
  (:domain guild-town)
  (:objects
    ${objects.join('\n    ')})
  (:init
    ${facts.join('\n    ')})
  (:goal (>= (baked) 1000)))
`;
}
