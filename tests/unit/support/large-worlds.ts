import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { guildTownProblem } from './guild-town';
import { sourceOf, withSettings } from './worlds';

/** A town of any size with three hand-written levels, and no horizon. */
export function townSource(villagers: number, settings: object = {}): ProjectSource {
  const { files } = readProjectSource('tests/fixtures/worlds/guild-town').source;
  return withSettings({ files: { ...files, 'town.pddl': guildTownProblem(villagers) } }, settings);
}

const SHARED = `(:types person ward room)
  (:predicates (in ?p - person ?w - ward) (fed ?p - person) MORE)`;

const COARSE_WARDS = `${SHARED.replace(' room', '').replace('MORE', '')}
  (:action cross :parameters (?p - person ?from ?to - ward) :precondition (and (in ?p ?from) (not (= ?from ?to)))
    :effect (and (not (in ?p ?from)) (in ?p ?to)))
  (:action eat :parameters (?p - person) :precondition (not (fed ?p)) :effect (fed ?p))`;

const FINE_WARDS = `${SHARED.replace('MORE', '(at ?p - person ?r - room) (door ?a ?b - room) (part ?r - room ?w - ward) (keeper ?k ?p - person) (served ?p - person) (stained ?p - person)')}
  (:derived (in ?p - person ?w - ward) (exists (?r - room) (and (at ?p ?r) (part ?r ?w))))
  (:action walk :parameters (?p - person ?a ?b - room) :precondition (and (at ?p ?a) (door ?a ?b))
    :effect (and (not (at ?p ?a)) (at ?p ?b)))
  (:action serve :parameters (?k ?p - person) :precondition (and (keeper ?k ?p) (not (served ?p))) :effect (served ?p))
  (:action eat :parameters (?p - person) :precondition (and (not (fed ?p)) (served ?p))
    :effect (and (fed ?p) (not (served ?p)) (stained ?p)))`;

/**
 * What the town lacks: coarse facts that the finer level derives, goals, facts that fade, and meals that need a helper
 * whom the coarse action does not name. The persons come in pairs.
 */
export function wardsSource(persons: number, settings: object = {}): ProjectSource {
  const names = Array.from({ length: persons }, (_, index) => `p${index}`);
  const rooms = [0, 1, 2, 3, 4, 5];
  const facts = [
    ...rooms.map((room) => `(part r${room} w${room >> 1})`),
    ...rooms.slice(1).map((room) => `(door r${room - 1} r${room}) (door r${room} r${room - 1})`),
    ...names.map((name, index) => `(at ${name} r${index % 6}) (keeper ${names[index ^ 1]} ${name})`),
  ];
  const objects = `${names.join(' ')} - person w0 w1 w2 - ward ${rooms.map((room) => `r${room}`).join(' ')} - room`;
  return sourceOf([COARSE_WARDS, FINE_WARDS], `(:objects ${objects}) (:init ${facts.join(' ')})`, {
    levels: [10, 1].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds })),
    lifetimes: { fed: 40 },
    goals: [{ agents: 'person', goal: '(in ?self w0)', when: '(fed ?self)' }],
    ...settings,
  });
}
