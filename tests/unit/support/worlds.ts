import { diagnosticText } from '../../../src-main/engine/pddl/diagnostic';
import { loadProject } from '../../../src-main/engine/project/loading/load';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { readScript } from '../../../src-main/engine/regions/planning/directing/script';
import { GroundedSimulation } from '../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { groundProject } from '../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { historyFile } from '../../../src-main/engine/regions/planning/inspection/history-file';
import { ScriptPlayer } from '../../../src-main/engine/world/script-player';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { worldAround } from './running';

export function example(name: string, settings: object = {}): ProjectSource {
  return withSettings(readProjectSource(`resources/examples/${name}`).source, settings);
}

export function withSettings({ files, binaries }: ProjectSource, settings: object): ProjectSource {
  const written = JSON.stringify({ ...JSON.parse(files['alibi.json']), ...settings });
  return { files: { ...files, 'alibi.json': written }, ...(binaries && { binaries }) };
}

/** A project from the insides of its domains, coarsest first, and of its problem. Persons act. */
export function sourceOf(domains: string[], problem: string, settings: object = {}, more: object = {}): ProjectSource {
  const levels = domains.map((_, index) => ({ domain: `level-${index + 1}.pddl` }));
  const files = {
    ...Object.fromEntries(levels.map(({ domain }, index) => [domain, `(define (domain d) ${domains[index]})`])),
    'problem.pddl': `(define (problem p) (:domain d) ${problem} (:goal (and)))`,
    'alibi.json': JSON.stringify({ format: 1, kind: 'planning', problem: 'problem.pddl', agents: ['person'], levels }),
    ...more,
  };
  return withSettings({ files }, settings);
}

export function projectOf(source: ProjectSource) {
  const { project, diagnostics } = loadProject(source);
  if (!project) throw new Error(diagnostics.map(diagnosticText).join('\n'));
  return project;
}

export function worldOf(source: ProjectSource, seed = 1) {
  return new GroundedSimulation(groundProject(projectOf(source)), { seed });
}

/** Plays the lines of a script. */
export function play(world: GroundedSimulation, ...lines: string[]) {
  const around = worldAround(world);
  const player = new ScriptPlayer(around.world, around.site, readScript(lines.join('\n'), 'script'));
  for (player.makeChanges(); player.unplayed; ) player.step();
  world.noteObservability(undefined);
  return world;
}

export function holdsNow(world: GroundedSimulation, fact: string) {
  return world.running.factHolds(world.state, fact);
}

/** An action whose first parameter is the person `?p`. */
export function action(name: string, precondition: string, effect: string, more = '') {
  return `(:action ${name} :parameters (?p - person ${more}) :precondition (and ${precondition}) :effect (and ${effect}))`;
}

/** The inside of a domain of persons. */
export function level(predicates: string, ...rest: string[]) {
  return `(:types person) (:predicates ${predicates}) ${rest.join(' ')}`;
}

/** Returns the failure that ended it, if one did. */
export function runSchedule(world: GroundedSimulation, schedule: string) {
  for (const [number, turns] of schedule.split(',').map((stage) => stage.split(':').map(Number))) {
    const failure = world.setLevel(number);
    if (failure) return failure;
    for (let turn = 0; turn < turns; turn++) world.step();
  }
  return undefined;
}

/** For each turn that ran, the turns of its alibi as lines. */
export function alibisOf(world: GroundedSimulation) {
  return historyFile(world.history).turns.map(({ alibi }) => alibi?.map(({ actions }) => actions.join(' ')));
}
