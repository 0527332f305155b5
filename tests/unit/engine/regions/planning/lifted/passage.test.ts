import { expect, test } from 'vitest';
import { openWorld } from '../../../../../../src-main/library/index';
import { kingdomOf } from '../../../../support/travellers';

/** An inn whose keeper has one thing to do, and never anything else. `how` says how she can tell that the guest is in. */
function inn({ derived = '', parameters = '', precondition, goal }: Record<string, string>) {
  const action = (name: string, needs: string, has = '') =>
    `(:action ${name} :parameters (?k - keeper ${has}) :precondition (and (not (done ${name}-task)) ${needs}) :effect (done ${name}-task))`;
  const settings = {
    format: 1,
    kind: 'planning',
    problem: 'inn.pddl',
    agents: ['person'],
    levels: [{ domain: 'domain.pddl', turnSeconds: 1 }],
    ...(goal && { weights: { greet: 0, tidy: 0 }, goals: [{ agents: 'keeper', goal }] }),
    sites: [0, 1].map((x) => ({ name: `inn-${x}`, position: [x, 0] })),
    travel: { travellers: [{ name: 'guy', home: 'inn-0' }], arrives: '(seated ?self)' },
  };
  const isIn = `(exists (?g - guest) ${precondition})`;
  return {
    'alibi.json': JSON.stringify(settings),
    'domain.pddl': `(define (domain inn) (:requirements :adl :derived-predicates)
      (:types keeper guest - person task) (:constants greet-task tidy-task - task)
      (:predicates (done ?t - task) (seated ?g - guest) (booked ?g - guest) (sulky ?g - guest) (welcome ?g - guest) (open))
      ${derived}
      ${action('greet', parameters ? precondition : isIn, parameters)}
      ${action('tidy', `(done greet-task) (not ${isIn})`)}
      (:action sulk :parameters (?g - guest) :precondition (and (sulky ?g) (seated ?g)) :effect (not (sulky ?g))))`,
    'inn.pddl': `(define (problem inn) (:domain inn) (:objects kay - keeper guy - guest) (:init (booked guy)) (:goal (and)))`,
  };
}

const WAYS: Record<string, Record<string, string>> = {
  'a fact that comes with him': { precondition: '(seated ?g)' },
  'a fact that never changes': { precondition: '(booked ?g)' },
  'a fact that is false of him': { precondition: '(not (sulky ?g))' },
  'a parameter that only such facts bind': { precondition: '(booked ?g)', parameters: '?g - guest' },
  'a stored derived fact': {
    precondition: '(open)',
    derived: '(:derived (open) (or (open) (exists (?g - guest) (booked ?g))))',
  },
};

test.each(
  Object.entries(WAYS).flatMap(([name, way]) => [[name, 'weight', way] as const, [name, 'goal', way] as const]),
)('a sleeping agent notices a traveller come and go through %s, and acts by %s', (name, motive, way) => {
  const files = inn({ ...way, ...(motive === 'goal' && { goal: '(done greet-task)' }) });
  if (name.includes('derived'))
    files['domain.pddl'] = files['domain.pddl'].replaceAll('(exists (?g - guest) (open))', '(open)');
  const world = openWorld(files);
  const done = () => Object.keys(world.facts('inn-1')).filter((fact) => fact.startsWith('(done'));
  world.advance(200);
  expect(done()).toEqual([]);
  world.send('guy', 'inn-1');
  world.advance(200);
  expect(done()).toEqual(['(done greet-task)']);
  if (motive === 'goal') return;
  world.send('guy', 'inn-0');
  world.advance(200);
  expect(done()).toEqual(['(done greet-task)', '(done tidy-task)']);
});

test('a town that traders keep passing through goes on alike from a save, and their stories are whole', () => {
  const { files } = kingdomOf({ towns: 2, traders: 40 });
  const world = openWorld(files, { reportFromLevel: 3 });
  world.advance(7300);
  const restored = openWorld(files, { saved: world.save(), reportFromLevel: 3 });
  const events = world.advance(7000);
  expect(events.filter(({ kind }) => kind === 'arrival').length).toBeGreaterThan(30);
  expect(restored.advance(7000)).toEqual(events);
  expect(restored.facts('Ashford')).toEqual(world.facts('Ashford'));
  const walks = world.story('col-carter').filter(({ name }) => name === 'walk');
  expect(walks.length).toBeGreaterThan(4);
  expect(walks.map((walk) => walk.arguments[1])).toEqual([
    'gate',
    ...walks.slice(0, -1).map((walk) => walk.arguments[2]),
  ]);
});
