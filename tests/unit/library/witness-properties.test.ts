import { describe, expect, test } from 'vitest';
import { openWorld, type ProjectFiles, type SeenDeed, type World } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { Dice } from '../support/dice';
import { islesFiles } from '../support/isles';
import { manor } from '../support/manor';
import { type Eyes, type Facts, replaySight } from '../support/witness-oracle';
import { example } from '../support/worlds';

const share = (facts: Facts, predicate: string, one: string, other: string) =>
  facts.where(predicate, one).some((place) => facts.holds(predicate, other, place));
const together = (predicate: string, ...moves: string[]): Eyes => ({
  sees: (facts, witness, actor) => share(facts, predicate, witness, actor),
  moves,
});
const awakeTogether: Eyes = {
  sees: (facts, witness, actor) => share(facts, 'at', witness, actor) && !facts.holds('asleep', witness),
  moves: ['walk'],
};
const COLONY_EYES: Eyes = {
  sees: (facts, witness, actor) =>
    !facts.holds('asleep', witness) && ['at', 'inside'].some((each) => share(facts, each, witness, actor)),
  moves: ['step'],
};
const MANOR_EYES: Eyes = {
  sees: (facts, witness, actor) =>
    !facts.holds('dozing', witness) &&
    (share(facts, 'in', witness, actor) ||
      facts.holds('overlooks', facts.where('in', witness)[0], facts.where('in', actor)[0])),
  watches: (facts, witness, action) =>
    !facts.holds('dozing', witness) && facts.holds('in', witness, action.arguments[0]),
  moves: ['go'],
};

interface Case {
  files: ProjectFiles;
  eyes: Eyes;
  /** The run has this many stretches, each of so many seconds and at a level of its own. */
  stretches: [count: number, seconds: number];
  seeds: number;
  /** Who is in focus in a stretch. Without this, the level of all sites rises and falls. */
  focus?(stretch: number, agents: string[], dice: Dice): string[];
  /** Done before each stretch. */
  meddle?(world: World, dice: Dice): void;
}

/** A focus that walks along a row of places, and one that jumps between agents and away. */
const walking = (places: string[]) => (stretch: number) => places.slice(stretch % places.length).slice(0, 3);
const jumping: Case['focus'] = (_, agents, dice) => dice.several(0, 3, () => dice.pick(agents));
const MAIN_STREET = Array.from({ length: 24 }, (_, index) => `t${index + 12}-10`);

/** Has a player do a few things at once. */
const hasty = (player: string) => (world: World, dice: Dice) => {
  for (let count = dice.below(4); count > 0; count--) {
    const possible = world.possibleActions(player);
    if (possible.length > 0) world.perform(dice.pick(possible).text);
  }
};

const CASES: Record<string, Case> = {
  'Dry Gulch': { files: example('dry-gulch').files, eyes: awakeTogether, stretches: [3, 1800], seeds: 1 },
  'Dry Gulch under a jumping focus': {
    files: example('dry-gulch').files,
    eyes: awakeTogether,
    stretches: [14, 420],
    seeds: 1,
    focus: jumping,
  },
  'the colony under a moving focus': {
    files: readProject('resources/examples/colony'),
    eyes: COLONY_EYES,
    stretches: [22, 112],
    seeds: 1,
    focus: walking(MAIN_STREET),
    meddle: hasty('rowan'),
  },
  'the manor under a moving focus': {
    files: manor({ hasErrands: true }, { controlled: ['clara'] }),
    meddle: hasty('clara'),
    eyes: MANOR_EYES,
    stretches: [30, 120],
    seeds: 3,
    focus: (stretch) => [['garden'], ['terrace'], ['hall', 'ada'], ['study']][stretch % 4],
  },
  'the colony': {
    files: readProject('resources/examples/colony'),
    eyes: COLONY_EYES,
    stretches: [3, 900],
    seeds: 1,
  },
  'the smugglers': {
    files: example('smugglers').files,
    eyes: awakeTogether,
    stretches: [4, 7200],
    seeds: 2,
    meddle(world, dice) {
      if (world.agents().includes('sailor-1')) world.retire('sailor-1');
      else if (dice.chance(70)) world.spawn('sailor');
    },
  },
  'the smugglers with a hasty player': {
    files: example('smugglers').files,
    eyes: awakeTogether,
    stretches: [6, 3600],
    seeds: 1,
    meddle: (world, dice) => world.sites()[0].level === 2 && hasty('vera')(world, dice),
  },
  'the manor': {
    files: manor({ hasErrands: true, hasDraughts: true }),
    eyes: MANOR_EYES,
    stretches: [6, 900],
    seeds: 5,
    meddle(world, dice) {
      if (dice.chance(30)) world.set('(not (dozing basil))');
      if (dice.chance(40)) world.create('guest', { name: `caller-${world.time}`, effect: '(in ?self hall)' });
    },
  },
  'the isles, with travellers': { files: islesFiles(), eyes: together('in', 'go'), stretches: [4, 60], seeds: 1 },
  'two manors, with a traveller': {
    files: manor({ hasErrands: true, hasAnnex: true }),
    eyes: MANOR_EYES,
    stretches: [8, 900],
    seeds: 2,
  },
};

function played({ files, stretches: [count, seconds], focus, meddle }: Case, seed: number) {
  const dice = new Dice(seed);
  const world = openWorld(files, { seed });
  const agents = new Set<string>();
  for (let stretch = 0; stretch < count; stretch++) {
    const observability = stretch % 3 === 1 ? 1 : 0;
    if (focus) world.observe([{ focus: focus(stretch, world.agents(), dice) }]);
    else world.observe(world.sites().map(({ name }) => ({ site: name, observability })));
    meddle?.(world, dice);
    for (const { name } of world.sites()) for (const agent of world.agents(name)) agents.add(agent);
    world.advance(seconds);
  }
  return { world, dice, agents: [...agents] };
}

const isDeed = (sighting: object): sighting is SeenDeed => 'text' in sighting;
const local = (name: string) => name.slice(name.indexOf('/') + 1);

describe.each(Object.entries(CASES))('in %s', (_, given) => {
  const seeds = Array.from({ length: given.seeds }, (_, index) => index + 1);

  test.each(seeds)('testimonies, witnesses and stories agree with a replay of the history (seed %i)', (seed) => {
    const { world, dice, agents } = played(given, seed);
    const testimonies = new Map(agents.map((agent) => [agent, world.testimony(agent)]));
    const expected = new Map(agents.map((agent): [string, string[]] => [agent, []]));
    const kinds = new Set<string>();
    for (const { name: site } of world.sites()) {
      const here = new Map(
        agents
          .filter((agent) => !agent.includes('/') || agent.startsWith(`${site}/`))
          .map((each) => [local(each), each]),
      );
      const { deeds, meetings } = replaySight(given.files, site, world.history(site), [...here.keys()], given.eyes);
      const tell = (witness: string, ...words: unknown[]) =>
        expected.get(here.get(witness) ?? '')?.push([site, ...words].join(' '));
      for (const { witness, agent, time, until } of meetings) tell(witness, 'met', here.get(agent), time, until);
      for (const { actor, text, time, seen } of deeds) {
        if (actor) tell(actor, 'did', text, time, time);
        for (const [witness, { kind, seenAt }] of seen) tell(witness, kind, text, time, seenAt);
        for (const { kind } of seen.values()) kinds.add(kind);
      }
      for (const { text, time, seen } of deeds.length > 0 ? dice.several(25, 25, () => dice.pick(deeds)) : []) {
        const found = world.witnesses(text, { time, site }).map(({ agent, seenAt }) => [local(agent), seenAt]);
        expect(found.sort(), `${text} at ${time}`).toEqual(
          [...seen].map(([name, { seenAt }]) => [name, seenAt]).sort(),
        );
      }
    }
    expect([...kinds].sort()).toEqual(['came', 'saw', 'went']);

    for (const [agent, testimony] of testimonies) {
      const told = testimony.map((each) =>
        isDeed(each)
          ? [each.site, each.kind, each.text, each.time, each.seenAt].join(' ')
          : ['site' in each && each.site, each.kind, 'agent' in each && each.agent, each.time, each.until].join(' '),
      );
      expect(told.sort(), agent).toEqual(expected.get(agent)?.sort());
    }
    const lineOf = ({ site, text, time }: { site: string; text: string; time: number }) => `${site} ${text} ${time}`;
    const stories = new Map(agents.map((agent) => [agent, new Set(world.story(agent).map(lineOf))]));
    const seen = [...testimonies.values()].flat().filter(isDeed);
    expect(seen.filter((deed) => deed.agent && !stories.get(deed.agent)?.has(lineOf(deed)))).toEqual([]);
  });

  test('answers do not depend on the order of asking, on the span, or on saving', () => {
    const [one, other] = [played(given, 7), played(given, 7)];
    const restored = openWorld(given.files, { saved: one.world.save() });
    const { dice, agents, world } = one;
    const questions = dice.several(5, 5, () => {
      const from = dice.below(world.time);
      return { agent: dice.pick(agents), from, to: from + 1 + dice.below(world.time - from) };
    });
    const answersOf = (asked: World, list: typeof questions) =>
      list.map(({ agent, ...span }) => asked.testimony(agent, span));
    const answers = answersOf(world, questions);
    expect(answersOf(other.world, questions.toReversed()).reverse()).toEqual(answers);
    expect(answersOf(restored, questions)).toEqual(answers);
    expect(answersOf(openWorld(given.files, { saved: world.save() }), questions)).toEqual(answers);
    for (const [index, { agent, from, to }] of questions.entries()) {
      const isInside = (each: object) => isDeed(each) && each.time > from && each.seenAt < to;
      expect(answers[index].filter(isInside)).toEqual(world.testimony(agent).filter(isInside));
    }
  });
});
