import { describe, expect, test } from 'vitest';
import { Random } from '../../../../src-main/engine/base/random';
import { layOutScene } from '../../../../src-main/engine/scene/layout/layout';
import { createPoser } from '../../../../src-main/engine/scene/layout/pose';
import { openStudio } from '../../support/studio';
import { projectOf, sourceOf } from '../../support/worlds';

const DOMAIN = `(:requirements :adl) (:types person room)
  (:predicates (at ?p - person ?r - room) (door ?a ?b - room) (locked ?a ?b - room) (tired ?p - person))
  (:action walk :parameters (?p - person ?a ?b - room)
    :precondition (and (at ?p ?a) (door ?a ?b) (not (locked ?a ?b))) :effect (and (not (at ?p ?a)) (at ?p ?b) (tired ?p)))
  (:action lock :parameters (?p - person ?a ?b - room) :precondition (and (at ?p ?a) (door ?a ?b)) :effect (locked ?a ?b))
  (:action unlock :parameters (?p - person ?a ?b - room) :precondition (and (at ?p ?a) (locked ?a ?b)) :effect (not (locked ?a ?b)))`;
const ROOMS = ['hall', 'den', 'loft', 'yard', 'shed'];

function house(more = '') {
  const doors = ROOMS.slice(1).map((room, at) => `(door ${ROOMS[at]} ${room}) (door ${room} ${ROOMS[at]})`);
  return sourceOf(
    [DOMAIN],
    `(:objects ann bob - person ${ROOMS.join(' ')} - room) (:init (at ann hall) (at bob shed) ${doors.join(' ')} ${more})`,
  );
}

describe('what the window is sent', () => {
  test('gives the frames that a fresh poser would, through turns, outside changes and seeks', () => {
    const window = openStudio(house());
    const project = projectOf(house());
    const { scene } = window.show().run.site.scenes;
    const random = new Random(4);
    const counts = new Set();
    for (let round = 0; round < 40; round++) {
      const door = `(door ${ROOMS[random.below(2)]} ${ROOMS[3 + random.below(2)]})`;
      if (round % 5 === 4) window.set({ effect: random.below(3) > 0 ? door : `(not ${door})` });
      window.take();
      window.seek({ time: random.below(round + 1) });
      const { turnId, to } = window.show().site.turn;
      const state = window.simulation.stateBeside(window.simulation.history.find(turnId), 'after');
      const doors = state.bindings(
        ['?a', '?b'].map((name) => ({ name, types: ['room'] })),
        { kind: 'atom', atom: { name: 'door', terms: ['?a', '?b'] } },
      );
      expect(state.snapshot().facts.filter(({ name }) => name === 'door')).toHaveLength(doors.length);
      expect(to).toEqual(createPoser(project, scene)(state.snapshot()));
      counts.add(to.links.length);
    }
    expect(counts.size).toBeGreaterThan(2);
  });

  test('after an edit is the scene of a fresh start, in which what is unchanged is the same object', () => {
    const window = openStudio(house());
    const first = window.show().run.site.scenes.scene;
    const after = (more: string) => {
      window.edit(house(more));
      const { scene } = window.show().run.site.scenes;
      expect(JSON.parse(JSON.stringify(scene))).toEqual(
        JSON.parse(JSON.stringify(layOutScene(projectOf(house(more))))),
      );
      return scene;
    };
    expect(after('(tired ann)').objects).toBe(first.objects);
    expect(after('(door hall shed)').objects).not.toEqual(first.objects);
  });
});
