/** A town of tiles and rooms with trade, theft, a player and a pool, alone or with a second town and a traveller. */

const [WIDTH, HEIGHT] = [9, 3];
export const TILE_METRES = 2;
export const TURN_SECONDS = 2;
export const TILES = Array.from({ length: WIDTH * HEIGHT }, (_, at) => ({
  name: `t${at % WIDTH}-${Math.floor(at / WIDTH)}`,
  x: at % WIDTH,
  y: Math.floor(at / WIDTH),
}));
export const TILE_POINTS = Object.fromEntries(
  TILES.map(({ name, x, y }) => [name, [x * TILE_METRES, y * TILE_METRES]]),
);

const DOMAIN = `(define (domain ferry) (:requirements :adl :numeric-fluents :derived-predicates)
  (:types fisher thief warden sailor player - person person tile room)
  (:predicates (at ?p - person ?t - tile) (next ?a ?b - tile) (part-of ?t - tile ?r - room) (inside ?p - person ?r - room)
    (pier ?t - tile) (stall ?t - tile) (flooded ?t - tile) (fed ?p - person) (suspects ?w ?p - person)
    (wanted ?p - person) (alarm))
  (:functions (coins ?p - person) (fish ?p - person) (stock) (time-of-day))
  (:derived (wanted ?p - person) (exists (?w - person) (suspects ?w ?p)))
  (:action walk :parameters (?p - person ?from ?to - tile)
    :precondition (and (at ?p ?from) (next ?from ?to) (not (flooded ?to)))
    :effect (and (not (at ?p ?from)) (at ?p ?to)
      (forall (?r - room) (and (when (part-of ?to ?r) (inside ?p ?r)) (when (not (part-of ?to ?r)) (not (inside ?p ?r)))))))
  (:action angle :parameters (?p - person ?t - tile)
    :precondition (and (at ?p ?t) (pier ?t) (< (fish ?p) 2)) :effect (increase (fish ?p) 1))
  (:action sell :parameters (?p - person ?t - tile)
    :precondition (and (at ?p ?t) (stall ?t) (>= (fish ?p) 1))
    :effect (and (decrease (fish ?p) 1) (increase (stock) 1) (increase (coins ?p) 2)))
  (:action dine :parameters (?p - person)
    :precondition (and (inside ?p inn) (not (fed ?p)) (>= (coins ?p) 1)) :effect (and (fed ?p) (decrease (coins ?p) 1)))
  (:action trade :parameters (?p ?q - person ?t - tile)
    :precondition (and (at ?p ?t) (at ?q ?t) (not (= ?p ?q)) (>= (fish ?q) 1) (>= (coins ?p) 1))
    :effect (and (decrease (fish ?q) 1) (increase (fish ?p) 1) (decrease (coins ?p) 1) (increase (coins ?q) 1)))
  (:action steal :parameters (?p - thief ?q - person ?r - room)
    :precondition (and (inside ?p ?r) (inside ?q ?r) (not (= ?p ?q)) (>= (coins ?q) 1))
    :effect (and (decrease (coins ?q) 1) (increase (coins ?p) 1)
      (forall (?w - person) (when (and (inside ?w ?r) (not (= ?w ?p))) (suspects ?w ?p)))))
  (:action fine :parameters (?w - warden ?p - person ?t - tile)
    :precondition (and (at ?w ?t) (at ?p ?t) (wanted ?p))
    :effect (and (not (alarm)) (forall (?o - person) (not (suspects ?o ?p))))))`.replace(
  '(:predicates',
  '(:constants inn hall - room) (:predicates',
);

const PEOPLE = {
  ann: 't0-0',
  bob: 't3-1',
  cat: 't8-2',
  dan: 't5-0',
  sly: 't2-2',
  gus: 't4-1',
  hero: 't4-0',
  marco: 't3-0',
};

function problem(): string {
  const neighbours = TILES.flatMap((one) =>
    TILES.filter(({ x, y }) => Math.abs(x - one.x) + Math.abs(y - one.y) === 1).map(
      ({ name }) => `(next ${one.name} ${name})`,
    ),
  );
  const rooms = TILES.filter(({ x, y }) => x >= 6 && y < 2).map(
    ({ name, x }) => `(part-of ${name} ${x > 6 ? 'inn' : 'hall'})`,
  );
  const people = Object.entries(PEOPLE).map(
    ([who, at]) => `(at ${who} ${at}) (= (coins ${who}) 3) (= (fish ${who}) 0)`,
  );
  return `(define (problem town) (:domain ferry)
    (:objects ann bob cat dan marco - fisher sly - thief gus - warden hero - player ${TILES.map(({ name }) => name).join(' ')} - tile)
    (:init ${[...neighbours, ...rooms, ...people].join(' ')} (pier t0-0) (pier t0-2) (stall t4-2) (= (stock) 0))
    (:goal (and)))`;
}

const TWO_SITES = {
  sites: [
    { name: 'East', position: [0, 0] },
    { name: 'West', position: [100, 0] },
  ],
  travel: {
    travellers: [
      { name: 'marco', home: 'East', route: ['East', 'West'], stay: 30 },
      { name: 'hero', home: 'East' },
    ],
    carries: ['coins', 'fish'],
    leaves: '(at ?self t4-0)',
    arrives: '(at ?self t4-0)',
    roads: [{ between: ['East', 'West'], seconds: 12 }],
  },
};

export function ferryTown(sites: 1 | 2, settings: object = {}): Record<string, string> {
  const project = {
    format: 1,
    kind: 'planning',
    name: 'East',
    problem: 'town.pddl',
    agents: ['person'],
    controlled: ['hero'],
    levels: [
      {
        domain: 'errands.pddl',
        turnSeconds: 30,
        errands: { moves: ['walk'], meetingPlaces: ['t4-2'], rates: { trade: 1.4 } },
      },
      { domain: 'ferry.pddl', turnSeconds: TURN_SECONDS, observability: 0.5 },
    ],
    clock: { start: '08:00', daySeconds: 480 },
    durations: { angle: 6, dine: 8 },
    lifetimes: { fed: 70, suspects: 50 },
    weights: { steal: 2, fine: 3 },
    goals: [
      { agents: 'fisher', goal: '(fed ?self)' },
      { agents: 'fisher', from: '09:00', to: '20:00', goal: '(>= (coins ?self) 4)' },
      { agents: 'sailor', goal: '(>= (fish ?self) 1)' },
      { agents: 'thief', from: '10:00', to: '02:00', goal: '(inside ?self inn)' },
    ],
    rules: [
      { name: 'The ferry takes the catch', every: 44, do: '(assign (stock) 0)' },
      { name: 'Hue and cry', when: '(exists (?p - person) (wanted ?p))', do: '(alarm)' },
    ],
    pools: { sailor: { size: 2, start: '(and (at ?self t4-0) (assign (coins ?self) 2) (assign (fish ?self) 0))' } },
    supplied: ['flooded'],
    counters: { thefts: { action: 'steal' }, meals: { action: 'dine' }, trades: { action: 'trade' } },
    scene: { positions: TILE_POINTS },
    ...(sites === 2 && TWO_SITES),
    ...settings,
  };
  return { 'alibi.json': JSON.stringify(project, null, 1), 'ferry.pddl': DOMAIN, 'town.pddl': problem() };
}
