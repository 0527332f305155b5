import type { ProjectSource } from '../../../src-main/engine/project/source/source';

const DOMAIN = `(define (domain long-road)
  (:requirements :strips :typing :negative-preconditions)
  (:types person tile)
  (:predicates (at ?p - person ?t - tile) (road ?a ?b - tile) (spring ?t - tile) (field ?t - tile) (carries ?p - person))
  (:action walk
    :parameters (?p - person ?from ?to - tile)
    :precondition (and (at ?p ?from) (road ?from ?to))
    :effect (and (not (at ?p ?from)) (at ?p ?to)))
  (:action draw
    :parameters (?p - person ?t - tile)
    :precondition (and (at ?p ?t) (spring ?t) (not (carries ?p)))
    :effect (carries ?p))
  (:action pour
    :parameters (?p - person ?t - tile)
    :precondition (and (at ?p ?t) (field ?t) (carries ?p))
    :effect (not (carries ?p))))
`;

const SETTINGS = `{
  // Water is carried from the spring to the field, all day long.
  "format": 1,
  "kind": "planning",
  "name": "Long Road",
  "problem": "problem.pddl",
  "agents": ["person"],
  "levels": [{ "domain": "road.pddl", "turnSeconds": 20 }], // Tile by tile.
  "clock": { "start": "06:00", "daySeconds": 86400 },
  "durations": { "draw": 120,   "pour": 120 },
  "goals": [
    { "agents": "person", "when": "(not (carries ?self))", "goal": "(carries ?self)" },
    { "agents": "person", "when": "(carries ?self)", "goal": "(not (carries ?self))" }
  ],
  "counters": { "buckets": { "action": "pour" } }
}
`;

/** A game world of one level, in which nearly every action is a step on the way. */
export function longRoad(tiles = 120, people = 6, daySeconds = 86_400): ProjectSource {
  const names = (stem: string, count: number) => Array.from({ length: count }, (_, index) => `${stem}${index}`);
  const [road, carriers] = [names('tile', tiles), names('carrier', people)];
  const facts = [
    `(spring ${road[0]}) (field ${road.at(-1)})`,
    ...road.slice(1).map((tile, index) => `(road ${road[index]} ${tile}) (road ${tile} ${road[index]})`),
    ...carriers.map((carrier, index) => `(at ${carrier} ${road[Math.floor((index * tiles) / people)]})`),
  ];
  const problem = `(define (problem road) (:domain long-road)
  (:objects ${carriers.join(' ')} - person ${road.join(' ')} - tile)
  (:init
    ${facts.join('\n    ')})
  (:goal (and)))
`;
  return {
    files: {
      'road.pddl': DOMAIN,
      'problem.pddl': problem,
      'alibi.json': SETTINGS.replace('86400', String(daySeconds)),
    },
  };
}
