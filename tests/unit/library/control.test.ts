/** What a game does from frame to frame: acting at once, carrying out, supplying, giving goals and watching. */
import { describe, expect, test } from 'vitest';
import { checkProject, openWorld, type World, type WorldEvent } from '../../../src-main/library/index';
import { MUSEUM_KINDS, museum } from '../support/museum';
import { replay } from '../support/replay.mjs';
import { valleySource } from '../support/valley';

const of = <Kind extends WorldEvent['kind']>(kind: Kind, events: WorldEvent[]) =>
  events.filter((event): event is Extract<WorldEvent, { kind: Kind }> => event.kind === kind);
const requests = (events: WorldEvent[]) => of('request', events).map(({ action }) => action.text);
const storyOf = (world: World, agent: string) => world.story(agent).map(({ text }) => text);
const FED = '(fed ?self)';

describe.each(MUSEUM_KINDS)('a world of %s', (kind) => {
  const finest = kind === 'one level' ? 1 : 2;
  const open = (settings = {}, level = finest) => {
    const files = museum(kind, settings);
    const world = openWorld(files);
    world.pin(level);
    world.advance(0);
    const faults = () => {
      world.pin(finest);
      return replay(files, world.history(), world.facts()).faults;
    };
    return { world, files, faults };
  };

  test.each([1, finest])('the player acts several times within a turn of level %i', (level) => {
    const { world, files, faults } = open({}, level);
    world.advance(200);
    const steps = ['(walk hero shed vault)', '(walk hero vault cafe)', '(eat hero cafe)', '(eat hero cafe)'];
    expect(steps.map((step) => world.perform(step)).at(-1)).toMatchObject({ sentence: 'hero eats in the cafe' });
    const before = world.save();
    expect(() => world.perform('(eat hero cafe)')).toThrow('(>= (coins hero) 1) does not hold');
    expect(() => world.perform('(eat hero nowhere)')).toThrow('nowhere');
    expect(world.save()).toBe(before);
    expect(world.counters().meals).toBe(2);
    expect(world.story('hero').map(({ text, time }) => [text, time])).toEqual(steps.map((step) => [step, 200]));
    const kinds = ['action', 'reaction', 'action', 'action', 'action'];
    expect(of('turn', world.advance(0)).map(({ turn }) => turn.change?.kind)).toEqual(kinds);
    const entries = world.history().filter(({ change }) => change);
    expect(entries.map(({ change }) => change?.kind)).toEqual(kinds);
    expect(entries.flatMap(({ actions }) => actions.map(({ text }) => text))).toEqual(steps);
    world.advance(200);
    expect(faults()).toEqual([]);
    expect(world.facts()['(bells)']).toBe(1);
    expect(world.ask('(at hero vault)')).toMatchObject([{ from: 200, to: 200 }]);
    expect(openWorld(files, { saved: world.save() }).history()).toEqual(world.history());
  });

  test('a rule that is due in every turn does not fire more often for more actions', () => {
    const { world, faults } = open({ rules: [{ name: 'Toll', when: '(guard gus)', do: '(increase (bells) 1)' }] });
    world.perform('(walk hero shed yard)');
    world.perform('(walk hero yard shed)');
    world.advance(10);
    expect(world.facts()['(bells)']).toBe(1);
    expect(faults()).toEqual([]);
  });

  test('an agent waits for the game, and goes round a step that failed', () => {
    const { world, faults } = open();
    world.carryOut([{ action: 'walk', agents: ['ann'] }]);
    world.giveGoal('ann', FED);
    expect(requests(world.advance(100))).toEqual(['(walk ann lobby hall)']);
    expect(world.pending()).toMatchObject([{ agent: 'ann', since: 10 }]);
    expect(world.facts()['(at ann lobby)']).toBe(true);
    expect(() => world.act('(work ann)')).toThrow("ann waits for the game's report on (walk ann lobby hall)");
    expect(() => world.report('(walk ann lobby yard)', 'done')).toThrow('is not pending');
    world.report('(walk ann lobby hall)', 'interrupted');
    expect(requests(world.advance(10))).toEqual(['(walk ann lobby hall)']);
    world.report('(walk ann lobby hall)', 'failed');
    const events: WorldEvent[] = [];
    for (let turn = 0; turn < 8; turn++) {
      events.push(...world.advance(10));
      for (const { text } of world.pending()) expect(world.report(text, 'done')).toEqual({ outcome: 'done' });
    }
    const way = ['lobby yard', 'yard shed', 'shed vault', 'vault cafe'].map((step) => `(walk ann ${step})`);
    expect(requests(events)).toEqual(way);
    expect(storyOf(world, 'ann')).toEqual([...way, '(eat ann cafe)']);
    expect(faults()).toEqual([]);
  });

  test('a failed call is tried again only after its time', () => {
    const { world } = open({ weights: { walk: 0, eat: 0, warn: 0, work: 1 }, idleWeight: 0 });
    world.carryOut([{ action: 'work', agents: ['gus'] }]);
    world.advance(10);
    world.report('(work gus)', 'failed', { retryAfter: 50 });
    expect(of('request', world.advance(200))).toMatchObject([{ time: 70, action: { text: '(work gus)' } }]);
  });

  test('an action that can no longer run counts as failed', () => {
    const { world } = open();
    world.carryOut(['walk']);
    world.giveGoal('ann', FED);
    world.advance(10);
    world.set('(at ann vault)');
    expect(world.report('(walk ann lobby hall)', 'done')).toEqual({
      outcome: 'failed',
      reason: expect.stringContaining('(at ann lobby) does not hold'),
    });
    expect(requests(world.advance(10))).toEqual(['(walk ann vault cafe)']);
  });

  test('a pending action is saved, and is cancelled when it no longer applies', () => {
    const { world, files } = open();
    world.carryOut(['walk']);
    world.giveGoal('ann', FED);
    world.advance(10);
    const saved = world.save();
    const after = (change: (restored: World) => void) => {
      const restored = openWorld(files, { saved });
      expect(restored.pending()).toEqual(world.pending());
      change(restored);
      const events = restored.advance(300);
      expect(restored.pending()).toEqual([]);
      expect(restored.report('(walk ann lobby hall)', 'done').outcome).toBe('cancelled');
      return events;
    };
    const retired = after((restored) => restored.retire('ann'));
    expect(of('cancel', retired)).toMatchObject([{ reason: 'ann has left' }]);
    expect(of('goal', retired)).toMatchObject([{ outcome: 'dropped' }]);
    const simulated = [
      after((restored) => restored.carryOut([])),
      ...(kind === 'an errand level' ? [after((restored) => restored.pin(1))] : []),
    ];
    for (const events of simulated) {
      expect(of('cancel', events)).toMatchObject([{ action: { text: '(walk ann lobby hall)' } }]);
      expect(of('goal', events)).toMatchObject([{ outcome: 'reached' }]);
    }
  });

  test('supplied facts replace those before, and only differences are logged', () => {
    const { world, faults } = open({ goals: [{ agents: 'gus', goal: '(warned hero)', when: '(sees ?self hero)' }] });
    const supplies = () => world.history().flatMap(({ change }) => (change?.kind === 'supply' ? change.effect : []));
    world.supply('in-view', [['gus']]);
    world.perform('(walk hero shed yard)');
    for (let frame = 0; frame < 3; frame++) {
      world.supply('line-of-sight', [
        ['gus', 'ann'],
        ['Ann', 'gus'],
      ]);
      world.supply('noise', [
        ['hall', 1e-7],
        ['yard', -2],
      ]);
      world.advance(10);
    }
    expect(storyOf(world, 'gus')).toEqual([]);
    world.supply('line-of-sight', [['gus', 'hero']], { of: ['gus'] });
    world.advance(10);
    expect(storyOf(world, 'gus')).toEqual(['(warn gus hero)']);
    expect(supplies()).toHaveLength(4);
    expect(supplies().at(-1)).toBe('(and (not (line-of-sight gus ann)) (line-of-sight gus hero))');
    expect(world.facts()).toMatchObject({ '(line-of-sight ann gus)': true, '(noise hall)': 1e-7, '(noise yard)': -2 });
    expect(faults()).toEqual([]);
  });

  test('what is done and supplied at level 1 has its place in the past, and actions stay on record', () => {
    const { world, faults } = open({}, 1);
    for (const seen of ['ann', 'hero']) {
      world.advance(150);
      world.supply('line-of-sight', [['gus', seen]]);
    }
    expect(faults()).toEqual([]);
    expect(Object.keys(world.facts()).filter((fact) => fact.includes('line-of'))).toEqual(['(line-of-sight gus hero)']);
    const forgetful = open({ horizon: { turns: 2 } }, 1).world;
    forgetful.advance(100);
    forgetful.perform('(work hero)');
    forgetful.advance(2000);
    expect(forgetful.forgotten().events).toMatchObject([{ time: 100, actions: [{ text: '(work hero)' }] }]);
  });

  test('a bad supply says where and why, and changes nothing', () => {
    const { world } = open({}, 1);
    world.advance(200);
    const before = world.save();
    expect(() => world.supply('guard', [])).toThrow('add "guard" to "supplied"');
    expect(() => world.supply('nois', [])).toThrow('did you mean "noise"');
    expect(() => world.supply('in-view', [['gus'], ['hall']])).toThrow('facts[1]: there is no person "hall"');
    expect(() => world.supply('noise', [['hall']])).toThrow('takes [?r, value]');
    expect(() => world.supply('noise', [['hall', Number.NaN]])).toThrow('finite');
    expect(() => world.supply('in-view', [['gus']], { of: ['ann'] })).toThrow('gus is not among "of"');
    expect(world.save()).toBe(before);
  });

  test("given goals come in order before the project's, and end when they are reached", () => {
    const { world, files } = open({ goals: [{ agents: 'ann', goal: '(at ?self lobby)' }] });
    world.giveGoal('ann', '(at ?self yard)');
    world.giveGoal('ann', '(at ?self hall)');
    world.giveGoal('ann', '(at ?self vault)');
    world.giveGoal('gus', '(at ?self shed)', { keep: true });
    world.withdrawGoal('ann', '(AT ?self  vault)');
    expect(() => world.withdrawGoal('ann', FED)).toThrow('ann has no given goal');
    expect(() => world.giveGoal('ann', '(at ?who hall)')).toThrow('?who');
    const restored = openWorld(files, { saved: world.save() });
    const reached = of('goal', restored.advance(100)).map(({ agent, goal, time }) => `${time} ${agent} ${goal}`);
    expect(reached).toEqual(['10 ann (at ?self yard)', '10 gus (at ?self shed)', '30 ann (at ?self hall)']);
    expect(restored.facts()['(at ann lobby)']).toBe(true);
    restored.set('(at gus lobby)');
    expect(of('goal', restored.advance(100))).toMatchObject([{ agent: 'gus', time: 120 }]);
    expect(restored.givenGoals()).toEqual([{ agent: 'gus', goal: '(at ?self shed)', keep: true, holds: true }]);
  });

  test('a watch tells of each change until it is removed', () => {
    const { world, files } = open();
    expect(world.watch('(at ann stairs)')).toBe(false);
    expect(world.watch('(guard gus)')).toBe(true);
    expect(() => world.watch('(at ann nowhere)')).toThrow('nowhere');
    world.giveGoal('ann', FED);
    const restored = openWorld(files, { saved: world.save(), reportFromLevel: 3 });
    const told = () => of('watch', restored.advance(100)).map(({ time, holds }) => [time, holds]);
    expect(told()).toEqual([
      [20, true],
      [30, false],
    ]);
    restored.set('(not (guard gus))');
    restored.unwatch('(at ann stairs)');
    restored.set('(at ann stairs)');
    expect(told()).toEqual([[100, false]]);
    expect(restored.watches()).toEqual([{ condition: '(guard gus)', holds: false }]);
  });

  test('an edited project says what a saved run loses of all this', () => {
    const { world, files } = open();
    world.carryOut(['walk']);
    world.giveGoal('ann', FED);
    world.watch('(alarm)');
    world.advance(10);
    const edited = files['finest.pddl'].replace(' (alarm)', '').replace(':action walk', ':action stroll');
    const settings = files['alibi.json'].replaceAll('"walk"', '"stroll"');
    const restored = openWorld({ ...files, 'finest.pddl': edited, 'alibi.json': settings }, { saved: world.save() });
    expect(restored.notes.join('\n')).toMatch(/\(alarm\) is no longer watched[\s\S]*is no longer pending/);
    const events = restored.advance(100);
    expect([of('cancel', events).length, of('goal', events).length]).toEqual([1, 1]);
  });
});

test('a watch of an errand level does not wait for the end of its turn', () => {
  const world = openWorld(museum('an errand level'));
  world.watch('(at ann stairs)');
  world.giveGoal('ann', FED);
  expect(of('watch', world.advance(19))).toEqual([]);
  expect(of('watch', world.advance(1))).toMatchObject([{ time: 20, holds: true }]);
});

test('a pending action stays while its agent does in focus, and only those in focus are asked for', () => {
  const world = openWorld(museum('an errand level'));
  world.pin(2);
  world.carryOut(['walk']);
  for (const agent of ['ann', 'gus']) world.giveGoal(agent, '(at ?self cafe)');
  expect(requests(world.advance(10))).toHaveLength(2);
  world.observe([{ focus: ['ann'] }]);
  world.pin(null);
  const events = world.advance(100);
  expect(of('cancel', events)).toMatchObject([{ action: { agent: 'gus' } }]);
  expect(of('goal', events)).toMatchObject([{ agent: 'gus', outcome: 'reached' }]);
  expect(requests(events)).toEqual([]);
  expect(world.pending()).toMatchObject([{ agent: 'ann', since: 10 }]);
});

test('a traveller that is sent away leaves before it pursues a given goal', () => {
  const world = openWorld(valleySource().files);
  const { at } = world.travellers().find(({ name }) => name === 'marco') ?? {};
  world.giveGoal('marco', '(>= (coins ?self) 1000)');
  world.send('marco', 'Abbey');
  const events = world.advance(1200);
  expect(of('departure', events)).toContainEqual(expect.objectContaining({ traveller: 'marco', site: at }));
  expect(of('goal', events)).toMatchObject([{ agent: 'marco', outcome: 'dropped' }]);
});

test.each([
  ['sees', 'is derived'],
  ['at', 'has one value'],
  ['seez', 'did you mean "sees"'],
])('a project cannot have "%s" supplied', (name, cause) => {
  const errors = checkProject(museum('one level', { supplied: [name] })).filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ file: 'alibi.json', message: expect.stringContaining(cause) }]);
});
