import type { Shape } from '../../project/settings/scene-schema';

const THINGS: [Shape, string][] = [
  ['coins', 'gold silver coin money cash treasure purse loot ducat dollar penny'],
  ['loaf', 'food bread loaf loaves meal ration snack cake pie sandwich cheese'],
  ['sack', 'sack bag grain flour corn wheat rice seed'],
  ['barrel', 'barrel cask keg ale beer wine brandy rum whiskey water oil'],
  ['logs', 'log wood timber firewood lumber plank'],
  ['key', 'key lockpick'],
  ['crystal', 'gem jewel crystal diamond ore'],
  ['cylinder', 'battery batteries canister'],
  ['sphere', 'ball apple fruit'],
  ['box', 'box boxes crate package parcel chest'],
];

const AGENTS: [Shape, string][] = [
  ['robot', 'robot bot android'],
  ['rover', 'rover'],
  ['truck', 'truck lorry van car vehicle'],
  ['drone', 'drone'],
  [
    'person',
    'person people human man woman child npc player hero character villager citizen colonist settler resident ' +
      'worker farmer baker merchant guard soldier thief customer guest passenger',
  ],
];

const [THING_SHAPES, AGENT_SHAPES] = [THINGS, AGENTS].map(
  (table) => new Map(table.flatMap(([shape, words]) => words.split(' ').map((word) => [word, shape] as const))),
);

/** The colours of the shapes that would not be recognised in any other. */
export const NATURAL_COLORS: Partial<Record<Shape, string>> = {
  coins: '#f2c230',
  key: '#f2c230',
  loaf: '#d0934a',
  sack: '#d8c79c',
  barrel: '#97693f',
  logs: '#8a5f3a',
};

/**
 * Returns the shape that an English word in one of the names suggests, such as coins for `gold-bar2`. Earlier names
 * come first, and within a name the last word does, so that a `gold-key` is a key.
 */
export function shapeNamedBy(names: readonly string[], role: 'agent' | 'thing'): Shape | undefined {
  const shapes = role === 'agent' ? AGENT_SHAPES : THING_SHAPES;
  return names
    .flatMap((name) => name.split(/[^a-z]+/).toReversed())
    .map((word) => shapes.get(word) ?? shapes.get(word.replace(/s$/, '')))
    .find((shape) => shape !== undefined);
}
