import type { CrowdModel } from '../model/model';

/** What the designer's names are called in PDDL, each list in the order of the model's. */
export interface PddlNames {
  facts: string[];
  needs: string[];
  resources: string[];
  stations: string[];
}

const RESERVED = [
  'and or not imply forall exists when either object number assign increase decrease scale-up scale-down',
  'define domain problem preference total-time total-cost',
  'cell fact need station at link exit serves has needs left distance move leave',
];

export function pddlNames({ facts, settings }: CrowdModel): PddlNames {
  const taken = new Set(RESERVED.join(' ').split(' '));
  const fresh = (text: string): string => {
    const stem = pddlWord(text);
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
    taken.add(name);
    return name;
  };
  const [needs, resources, stations] = [settings.needs, settings.resources, settings.stations];
  return {
    facts: facts.map(fresh),
    needs: needs.map(({ name }) => fresh(name)),
    resources: resources.map(({ name }) => fresh(name)),
    stations: stations.map(({ name }) => fresh(name)),
  };
}

/** Plain letters, digits and dashes, and never the name of a cell. */
export function pddlWord(text: string): string {
  const word = text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, '-')
    .replace(/^-|-$/g, '');
  return /^[a-z]/.test(word) && !/^c\d/.test(word) ? word : `x${word}`;
}
