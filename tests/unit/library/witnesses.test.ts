import { describe, expect, test } from 'vitest';
import { whereaboutsOf } from '../../../src-main/engine/project/whereabouts';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { checkProject, openWorld, type Sighting, type World } from '../../../src-main/library/index';
import { manor } from '../support/manor';
import { action, example, projectOf, sourceOf } from '../support/worlds';

const STILL = { controlled: ['ada', 'basil', 'clara', 'victor'] };

/** Forces one action in each turn. */
function play(world: World, ...actions: string[]) {
  for (const each of actions) {
    if (each) world.act(each);
    world.advance(60);
  }
  return world;
}

const lines = (sightings: Sighting[]) =>
  sightings.map((each) =>
    'text' in each
      ? `${each.seenAt} ${each.kind} ${each.text}`
      : `${each.time}-${each.until} ${'agent' in each ? each.agent : each.kind}`,
  );
const names = (world: World, ...deed: Parameters<World['witnesses']>) =>
  world.witnesses(...deed).map(({ agent }) => agent);

describe('in the manor', () => {
  const theft = (changes = {}) =>
    play(
      openWorld(manor({}, { ...STILL, ...changes })),
      '(go clara garden terrace)',
      '(go ada hall study)',
      '(doze ada study)',
      '(go victor hall study)',
      '(pocket victor pearls study)',
      '(go victor study hall)',
    );
  const POCKET = '(pocket victor pearls study)';

  test('the one who overlooks the room saw the theft, and the one who dozed in it did not', () => {
    const world = theft();
    expect(world.witnesses(POCKET, { time: 240 })).toEqual([{ agent: 'clara', seenAt: 240, place: 'terrace' }]);
    expect(lines(world.testimony('clara', { from: 180 }))).toEqual([
      '180-360 ada',
      '180 saw (doze ada study)',
      '180 came (go victor hall study)',
      '240-360 victor',
      `240 saw ${POCKET}`,
      '300 went (go victor study hall)',
    ]);
    expect(lines(world.testimony('ada', { from: 180 }))).toEqual(['180 did (doze ada study)']);
    expect(lines(world.testimony('clara', { from: 250, to: 250 }))).toContain(`250 saw ${POCKET}`);
  });

  test('without a condition, whoever is in the room sees it', () => {
    expect(names(theft({ witnesses: undefined }), POCKET, { time: 240 })).toEqual(['ada']);
  });

  test('another condition can be tried on the same past', () => {
    const world = theft();
    const history = world.history();
    expect(names(world, POCKET, { time: 240 })).toEqual(['clara']);
    world.reload(manor({}, { ...STILL, witnesses: undefined }));
    expect(names(world, POCKET, { time: 240 })).toEqual(['ada']);
    expect(world.history()).toEqual(history);
  });

  test('a condition about the actor hides it', () => {
    const world = theft({ witnesses: { when: '(not (has ?actor pearls))' } });
    expect(names(world, POCKET, { time: 240 })).toEqual(['ada']);
    expect(names(world, '(go victor study hall)', { time: 300 })).toEqual([]);
  });

  test('each action that is done at once is seen from where it happened', () => {
    const world = theft();
    for (const each of ['(go basil library hall)', '(go basil hall study)', '(go basil study hall)'])
      world.perform(each);
    const atOnce = (agent: string) => lines(world.testimony(agent, { from: 360 }));
    expect(atOnce('clara')).toEqual(['360 came (go basil hall study)', '360 went (go basil study hall)']);
    expect(atOnce('victor')).toHaveLength(3);
    expect(names(world, '(go basil hall study)', { time: 360 })).toEqual(['victor', 'clara']);
    world.advance(60);
    expect(lines(world.testimony('clara', { from: 300, to: 360 })).join()).not.toContain('basil');
  });

  test('a game can supply the line of sight', () => {
    const world = theft({ supplied: ['overlooks'] });
    world.supply('overlooks', [['library', 'hall']], { of: ['library'] });
    play(world, '(go victor hall terrace)');
    expect(names(world, '(go victor hall terrace)', { time: 360 })).toEqual(['basil', 'clara']);
    expect(names(world, '(go victor study hall)', { time: 300 })).toEqual(['clara']);
  });

  test('a question that cannot be answered says why', () => {
    const world = theft();
    expect(() => world.witnesses(POCKET)).toThrow("time: the deed has none, so give its turn's start");
    expect(() => world.witnesses(POCKET, { time: 0 })).toThrow('did not happen at day 1 20:00');
    expect(() => world.witnesses(POCKET, { time: 9000 })).toThrow('has not happened');
    expect(() => world.witnesses('(fly victor)', { time: 0 })).toThrow('there is no action "fly"');
    expect(() => world.witnesses('(go victor)', { time: 0 })).toThrow('did not happen');
    expect(() => world.witnesses(7 as never)).toThrow('deed: expected an action as PDDL');
    expect(() => world.testimony('pearls')).toThrow('there is no agent "pearls"');
    expect(() => world.testimony('ada', { from: 120, to: 60 })).toThrow('before it starts');
    expect(world.testimony('ada', { from: 9000 })).toEqual([]);
  });

  test('a fault in a condition is reported at its place', () => {
    const files = manor({}, { witnesses: { sight: '(in ?witness ?room)', when: '(awake ?witness)' } });
    const pointedAt = checkProject(files).map(({ column }) => files['alibi.json'].slice(column - 1, column + 4));
    expect(pointedAt.sort()).toEqual(['?room', 'awake']);
  });

  test('forgotten time is an entry of a testimony, and has no witnesses', () => {
    const world = theft({ horizon: { turns: 4 } });
    world.advance(600);
    const { until } = world.forgotten();
    expect(until).toBeGreaterThan(300);
    expect(lines(world.testimony('clara'))).toEqual([`0-${until} forgotten`, `${until}-960 ada`]);
    expect(lines(world.testimony('clara', { to: 120 }))).toEqual(['0-120 forgotten']);
    expect(() => world.witnesses(POCKET, { time: 240 })).toThrow('lies beyond the horizon');
  });

  test('questions leave a lifted run as it is', () => {
    const [asked, left] = [0, 1].map(() => openWorld(manor({ hasErrands: true }), { seed: 3 }));
    for (let turn = 0; turn < 12; turn++) {
      for (const world of [asked, left]) world.advance(300);
      for (const each of asked.testimony('ada')) if ('text' in each) asked.witnesses(each);
    }
    expect(asked.history()).toEqual(left.history());
  });

  test('a testimony that is paused while the run goes on is the same', () => {
    const world = openWorld(manor({ hasErrands: true }));
    world.advance(36_000);
    const whole = world.testimony('ada');
    const task = world.beginTestimony('ada');
    for (let frame = 0; frame < 20; frame++) {
      world.prepare(0.1);
      world.advance(60);
      world.testimony('basil', { from: world.time - 120 });
    }
    expect(world.finish(task)).toEqual(whole);
  });

  test('an event of an errand level names a deed, and a trip is seen by all who saw a step of it', () => {
    const world = openWorld(manor({ hasErrands: true }), { seed: 2 });
    const actions = world.advance(7200).flatMap((event) => (event.kind === 'turn' ? event.turn.actions : []));
    expect(actions.some(({ end }) => end !== undefined)).toBe(true);
    for (const each of actions) {
      const steps = world
        .story(each.agent ?? '', { from: each.start, to: each.end ?? (each.start ?? 0) + 1 })
        .filter(({ agent }) => agent === each.agent);
      expect(new Set(names(world, each)), each.text).toEqual(new Set(steps.flatMap((step) => names(world, step))));
    }
  });
});

describe('with searched levels', () => {
  test('a coarse action is found in its alibi, which then binds the run', () => {
    const world = openWorld(example('smugglers').files, { seed: 2 });
    world.advance(14 * 3600);
    const turns = world.history();
    expect(turns.some(({ alibi }) => alibi)).toBe(false);
    const kept = turns.flatMap(({ start, actions }) =>
      actions.filter(({ name }) => name === 'go-to-bed' || name === 'steal').map((each) => ({ each, start })),
    );
    const answers = kept.map(({ each, start }) => world.witnesses(each, { time: start }));
    expect(answers.flat()).not.toEqual([]);
    world.pin(2);
    for (const [index, { each, start }] of kept.entries()) {
      const fine = world.story(each.agent ?? '', { from: start }).find(({ name }) => name === each.name);
      expect(fine && world.witnesses(fine)).toEqual(answers[index]);
    }
  });

  test('a span that ends within the turn under way is told to its end', () => {
    const world = openWorld(example('smugglers').files);
    world.advance(5400);
    const span = { from: 3600, to: 5400 };
    const did = world
      .testimony('otto', span)
      .flatMap((each) => (each.kind === 'did' && each.time >= 3600 ? each.text : []));
    expect(world.sites()[0].time).toBe(5400);
    expect(did).toEqual(world.story('otto', span).flatMap(({ agent, text }) => (agent === 'otto' ? text : [])));
  });

  const gap = (settings: object) => {
    const words = '(:types person room) (:predicates (in ?p - person ?r - room) (rich ?p - person))';
    const wave = action('wave', '(in ?p ?r) (in ?q ?r)', '', '?q - person ?r - room');
    const domains = [
      `${words} ${action('win', '(not (rich ?p))', '(rich ?p)')}`,
      `${words} ${wave} ${action('win', '(rich ?p)', '(rich ?p)')}`,
    ];
    const problem = '(:objects ann bob - person inn - room) (:init (in ann inn) (in bob inn))';
    const world = openWorld(sourceOf(domains, problem, { idleWeight: 0, ...settings }).files);
    world.advance(1);
    return world;
  };

  test('a turn without an alibi is refused, and an anchored one is untold', () => {
    expect(() => gap({}).testimony('ann')).toThrow('has no alibi');
    expect(lines(gap({ onFailure: 'anchor' }).testimony('ann'))).toEqual(['0-1 untold']);
  });
});

describe('where agents are', () => {
  const TYPES = '(:types person room mood thing)';
  const move = (predicate: string, type: string, more = '') =>
    action(
      `change-${predicate}`,
      `(${predicate} ?p ?a) ${more}`,
      `(not (${predicate} ?p ?a)) (${predicate} ?p ?b)`,
      `?a ?b - ${type}`,
    );
  const source = (actions: string[], init = '') =>
    sourceOf(
      [
        `${TYPES} (:predicates (feels ?p - person ?m - mood) (sits ?p - person ?r - room) (holds ?r - room ?p - person)
          (lies ?t - thing ?r - room) (door ?a ?b - room) (glad ?p - person)) ${actions.join(' ')}`,
      ],
      `(:objects ann bob cy - person inn barn - room calm cross - mood cup - thing)
       (:init (feels ann calm) (feels bob calm) (feels cy calm) (sits ann inn) (sits bob inn) (sits cy barn) ${init})`,
      { idleWeight: 0 },
    );
  const placesIn = (...given: Parameters<typeof source>) =>
    whereaboutsOf(projectOf(source(...given))).places.map(({ name }) => name);
  const toast = action('toast', '(sits ?p ?r) (sits ?q ?r) (not (= ?p ?q))', '(glad ?q)', '?q - person ?r - room');
  const smile = action('smile', '', '(glad ?p)');

  test('a move along a map, or a place that an action needs two to share, beats a change of mood', () => {
    expect(placesIn([move('feels', 'mood'), move('sits', 'room', '(door ?a ?b)')])).toEqual(['sits']);
    expect(placesIn([move('feels', 'mood'), toast])).toEqual(['sits']);
  });

  test('the place may come first, and a thing may share it', () => {
    const enter = action('enter', '(holds ?a ?p)', '(not (holds ?a ?p)) (holds ?b ?p)', '?a ?b - room');
    expect(placesIn([enter], '(holds inn ann)')).toEqual(['holds']);
    expect(placesIn([action('drink', '(sits ?p ?r) (lies ?t ?r)', '(glad ?p)', '?t - thing ?r - room')])).toEqual([
      'sits',
    ]);
  });

  test('without moves, those who sit together see each other, and without places everybody does', () => {
    const met = (actions: string[]) => {
      const world = openWorld(source(actions).files);
      world.advance(3);
      return world.testimony('ann').flatMap((each) => (each.kind === 'met' ? each.agent : []));
    };
    expect(met([toast, smile])).toEqual(['bob']);
    expect(met([smile])).toEqual(['bob', 'cy']);
  });

  test('the colony has tiles and areas', () => {
    const { places, areas } = whereaboutsOf(projectOf(readProjectSource('resources/examples/colony').source));
    expect([places, areas].map((each) => each.map(({ name }) => name))).toEqual([['at'], ['inside']]);
  });
});
