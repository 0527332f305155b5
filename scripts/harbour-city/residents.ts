/** Names the people and the houses of a quarter, and writes its PDDL problem. */

import type { Random } from '../../src-main/engine/base/random';

const words = (text: string): string[] => text.trim().split(/\s+/);

const GIVEN_NAMES = words(`
  ada anton bea bram carla cyrus dara dirk edda emil faye finn greta gus hanna hugo ida ivo jana joss kira klaus lena
  leo mara milo nell nils olga otto pia piet rosa rolf sana sven tess theo una uwe vera vito wanda wim xenia yara
  yusuf zara zeno zoe`);
const FAMILY_NAMES = words(`
  aalto baker brandt castell cooper dahl dekker eastman falk fischer garnet haas holm ibsen jansen keel koster lund
  marsh meyer nyberg oakes pike quist reed roper salt sandberg tarr thorsen ullman vance visser wader weaver wharton
  yates young zander zeeman`);
const STREET_NAMES = words(`
  anchor beacon capstan cod compass cork davit eel ensign fathom galley gull halyard herring keel kelp lantern mast
  mussel net oar oyster pilot pitch plank reef rope rudder sail salt seal sextant shell skiff spar tar tern tide
  twine wharf whelk winch`);
const OFFICES = words(
  'customs-house counting-house shipping-office chandlery sail-loft ropewalk fish-hall bonded-store',
);
const TAVERNS = words('the-mermaid the-lighthouse the-old-lugger the-three-tuns');
const HOMES = 24;
/** The shares of the residents who work on the quay and on the market. The others are clerks. */
const [DOCKERS, TRADERS] = [0.2, 0.08];

export interface Houses {
  homes: string[];
  offices: string[];
  taverns: string[];
}

export function allNames(random: Random): string[] {
  return random.shuffled(GIVEN_NAMES.flatMap((given) => FAMILY_NAMES.map((family) => `${given}-${family}`)));
}

export function housesOf(random: Random): Houses {
  const homes = random.shuffled(STREET_NAMES).slice(0, HOMES);
  return { homes: homes.map((name) => `${name}-house`), offices: OFFICES, taverns: TAVERNS };
}

/** The day is under way: people are at home or at work, and many want a meal, company or a rest. */
export function problemOf(
  name: string,
  houses: Houses,
  residents: string[],
  couriers: string[],
  random: Random,
): string {
  const { homes, offices, taverns } = houses;
  const pick = (items: string[]): string => items[random.below(items.length)];
  const byType: Record<string, string[]> = { docker: [], trader: [], clerk: [], courier: couriers };
  const facts = residents.map((person) => {
    const lot = random.next();
    const [type, job] =
      lot < DOCKERS ? ['docker', 'quay'] : lot < DOCKERS + TRADERS ? ['trader', 'market'] : ['clerk', pick(offices)];
    const home = pick(homes);
    const moods = ['fed', 'cheered', 'rested'].filter(() => random.next() < 0.6).map((mood) => ` (${mood} ${person})`);
    byType[type].push(person);
    return `(lives ${person} ${home}) (works ${person} ${job}) (at ${person} ${pick([home, home, job])})${moods.join('')}`;
  });
  const listed = (names: string[], type: string): string =>
    `${names.join(' ').replace(/(.{1,100})(?: |$)/g, '    $1\n')}      - ${type}`;
  return `(define (problem ${name})
  (:domain harbour-city)
  (:objects
${Object.entries(byType)
  .map(([type, names]) => listed(names, type))
  .join('\n')}
${listed(['market', 'green', 'quay', ...homes, ...offices, ...taverns], 'place')})
  (:init
    (serves-food market) ${taverns.map((tavern) => `(serves-food ${tavern})`).join(' ')}
    (sociable green) ${taverns.map((tavern) => `(sociable ${tavern})`).join(' ')}
    (depot customs-house)
${couriers.map((courier) => `    (at ${courier} ${pick(offices)})`).join('\n')}
${facts.map((line) => `    ${line}`).join('\n')})
  (:goal (and)))
`;
}
