/** Plays the ferry town as a game that uses every call at once, and records the calls so that they can be repeated. */
import { AlibiError, type World } from '../../../src-main/library/index';
import { Dice } from './dice';
import { ferryTown, TILE_METRES, TILE_POINTS, TILES } from './ferry-town';

export type Move = [method: keyof World, ...parameters: unknown[]];

const OUTCOMES = ['done', 'done', 'done', 'failed', 'interrupted'];
const GOALS = ['(at ?self t8-2)', '(inside ?self hall)', '(>= (fish ?self) 2)', '(fed ?self)'];
const CONDITIONS = ['(alarm)', '(exists (?p - person) (inside ?p inn))', '(at ann t4-1)', '(>= (stock) 1)'];
const NEWCOMER = '(and (at ?self t4-0) (assign (coins ?self) 1) (assign (fish ?self) 0))';

export const filesOf = (seed: number, settings?: object) => ferryTown(seed % 2 === 0 ? 1 : 2, settings);
export const localName = (name: string) => name.slice(name.indexOf('/') + 1);

/** Makes a call, and returns its result or why it was refused. */
export function attempt(world: World, [method, ...parameters]: Move): unknown {
  try {
    return (world[method] as (...all: unknown[]) => unknown)(...parameters);
  } catch (error) {
    if (error instanceof AlibiError && error.code === 'refused') return { refused: error.message };
    throw error;
  }
}

/** Gives the calls of one frame, each chosen after the one before it was made. The last one advances the clock. */
export function* frameOf(world: World, seed: number, frame: number): Generator<Move> {
  const dice = new Dice(1000 * seed + frame);
  const sites = world.sites().map(({ name }) => name);
  const site = dice.chance(75) ? sites[0] : dice.pick(sites);
  const somebody = () => dice.pick(world.agents(site));
  const tile = () => dice.pick(TILES).name;
  if (frame === 0 && sites.length > 1) yield ['setPlaces', TILE_POINTS, sites[0]];
  if (frame === 0 || dice.chance(4))
    yield ['carryOut', ['walk', 'angle', 'trade', 'steal', 'dine'].filter(() => dice.chance(50)), site];

  const isWalking = seed % 4 < 2;
  const walker = { at: [Math.abs((frame % 32) - 16) * (TILE_METRES / 2), TILE_METRES], range: 1.5 * TILE_METRES };
  if (dice.chance(8)) yield ['observe', dice.pick([null, null, [{ site, observability: 1 }], [{ site, focus: [] }]])];
  else if (isWalking && dice.chance(70)) yield ['observe', walker];
  else if (dice.chance(30)) {
    const focus = dice.several(1, 3, () => dice.pick([localName(somebody()), tile(), 'inn']));
    yield ['observe', [{ site, focus }, ...(dice.chance(20) ? [walker] : [])]];
  }

  for (const each of sites)
    for (const { text } of world.pending(each)) if (dice.chance(60)) yield ['report', text, dice.pick(OUTCOMES), each];
  const anyAction = (agent: string) => dice.pick(world.possibleActions(agent))?.text ?? '(dine ann)';
  const others: (() => Move)[] = [
    () => ['perform', anyAction(somebody()), site],
    () => ['perform', anyAction(somebody()), site],
    () => ['act', anyAction(dice.pick(world.agents(site).filter((name) => name !== 'hero'))), site],
    () => ['deny', dice.pick(world.upcoming(site).actions)?.text ?? '(dine ann)', site],
    () => ['redraw', site],
    () => ['supply', 'flooded', dice.several(0, 2, () => [tile()]), site],
    () => ['set', `(assign (coins ${localName(somebody())}) ${dice.below(4)})`, site],
    () => ['giveGoal', somebody(), dice.pick(GOALS), { keep: dice.chance(30) }],
    () => ['withdrawGoal', somebody()],
    () => [dice.chance(75) ? 'watch' : 'unwatch', dice.pick(CONDITIONS), site],
    () => ['spawn', 'sailor', site],
    () => ['retire', dice.pick(world.agents(site).filter((name) => name.includes('-'))) ?? 'nobody'],
    () => ['create', dice.pick(['fisher', 'thief']), { site, effect: NEWCOMER }],
    () => ['send', dice.pick(['hero', 'marco']), dice.pick(sites)],
    () => ['reload', filesOf(seed, { weights: { steal: 1 + dice.below(3), fine: 3 } })],
  ];
  while (dice.chance(40)) yield dice.pick(others)();
  if (dice.chance(30)) yield ['perform', anyAction('hero'), world.agent('hero').site ?? site];

  const isHeld = dice.chance(8);
  yield ['advance', dice.pick([0.5, 1, 1, 2, 2, 3, 7, 20]), { hold: isHeld ? [site] : [] }];
  while (isHeld && world.upcoming(site).end <= world.time) yield ['accept', site];
}
