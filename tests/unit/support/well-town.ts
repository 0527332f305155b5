import { sourceOf } from './worlds';

const SIDE = 6;
const tile = (x: number, y: number) => `t${x}-${y}`;
const cells = Array.from({ length: SIDE * SIDE }, (_, at) => [at % SIDE, Math.floor(at / SIDE)]);
const roads = cells.flatMap(([x, y]) =>
  [
    [x + 1, y],
    [x, y + 1],
  ].flatMap(([u, v]) =>
    u < SIDE && v < SIDE ? `(road ${tile(x, y)} ${tile(u, v)}) (road ${tile(u, v)} ${tile(x, y)})` : [],
  ),
);

export const TILE_METRES = 3;
export const TOWN_PLACES: Record<string, [number, number]> = Object.fromEntries(
  cells.map(([x, y]) => [tile(x, y), [x * TILE_METRES, y * TILE_METRES]]),
);
export const WALKERS = ['ada', 'ben', 'cy', 'di', 'eli', 'fay'];

const DOMAIN = `(:requirements :adl) (:types carrier - walker walker clerk - person tile)
  (:predicates (at ?p - person ?t - tile) (road ?a ?b - tile) (well ?t - tile) (trough ?t - tile) (laden ?p - person)
    (flooded ?t - tile) (sluice ?t - tile) (crowned ?p - person))
  (:action walk :parameters (?p - walker ?from ?to - tile)
    :precondition (and (at ?p ?from) (road ?from ?to) (not (flooded ?to))) :effect (and (not (at ?p ?from)) (at ?p ?to)))
  (:action draw :parameters (?p - walker ?t - tile) :precondition (and (at ?p ?t) (well ?t) (not (laden ?p))) :effect (laden ?p))
  (:action pour :parameters (?p - walker ?t - tile) :precondition (and (at ?p ?t) (trough ?t) (laden ?p)) :effect (not (laden ?p)))
  (:action flood :parameters (?p - clerk ?t - tile) :precondition (and (sluice ?t) (not (flooded ?t))) :effect (flooded ?t))
  (:action drain :parameters (?p - clerk ?t - tile) :precondition (flooded ?t) :effect (not (flooded ?t)))`;

const PROBLEM = `(:objects ada ben cy di - carrier eli fay hero - walker kit - clerk ${Object.keys(TOWN_PLACES).join(' ')} - tile)
  (:init ${roads.join(' ')} ${WALKERS.map((name, at) => `(at ${name} t${at}-1)`).join(' ')} (at hero t0-0) (at kit t5-0)
    (well t0-5) (trough t5-2) (sluice t2-3) (sluice t3-2) (sluice t1-4))`;

/**
 * Four water carriers and two idlers on a grid, where a clerk who never moves floods and drains tiles, which cuts their
 * trips short. A finest turn takes 4 s, and a step `stepSeconds`.
 */
export function wellTown(stepSeconds = 4, settings: object = {}) {
  return sourceOf([DOMAIN], PROBLEM, {
    controlled: ['hero'],
    levels: [
      { domain: 'errands.pddl', turnSeconds: 120, errands: { moves: ['walk'] } },
      { domain: 'level-1.pddl', turnSeconds: 4, observability: 0.5 },
    ],
    durations: { walk: stepSeconds, draw: 20, pour: 12 },
    weights: { walk: 0.1, draw: 0, pour: 0, flood: 0.1, drain: 0.2 },
    goals: [
      { agents: 'carrier', when: '(laden ?self)', goal: '(not (laden ?self))' },
      { agents: 'carrier', when: '(not (laden ?self))', goal: '(laden ?self)' },
      { agents: 'fay', goal: '(crowned ?self)' },
    ],
    scene: { positions: TOWN_PLACES },
    ...settings,
  });
}
