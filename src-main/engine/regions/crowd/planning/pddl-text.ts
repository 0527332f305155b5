import { columnAndRow } from '../maps/grid';
import { type CrowdGroup, type CrowdModel, chosen, type Literals, type Station } from '../model/model';
import { endsOf } from '../model/schema';
import { type PddlNames, pddlWord } from './pddl-names';
import type { Roadmap } from './roadmap';
import type { Situation } from './situation';

/** Planners want whole costs, so they are in thousandths of a cell. */
const COST_OF_CELL = 1000;

export const VISIT_PREFIX = 'use-';

export function cellName(model: CrowdModel, cell: number): string {
  return `c${columnAndRow(model.grid, cell).join('-')}`;
}

export function domainText(model: CrowdModel, names: PddlNames, group: CrowdGroup): string {
  const typed = (list: string[], type: string): string[] =>
    list.length > 0 ? [`    ${list.join(' ')} - ${type}`] : [];
  const constants = [...typed(names.facts, 'fact'), ...typed(names.needs, 'need'), ...typed(names.stations, 'station')];
  const numeric = names.resources.length > 0 ? ' :numeric-fluents' : '';
  return [
    '; The cell in column 3 of row 7 is c3-7. Costs are in thousandths of a cell, and a visit costs as much as a walk',
    '; of the same time.',
    '(define (domain crowd)',
    `  (:requirements :strips :typing :negative-preconditions :action-costs${numeric})`,
    '  (:types cell fact need station)',
    ...(constants.length > 0 ? ['  (:constants', `${constants.join('\n')})`] : []),
    '  (:predicates',
    '    (at ?c - cell) (link ?from ?to - cell) (exit ?c - cell) (serves ?s - station ?c - cell)',
    '    (has ?f - fact) (needs ?n - need) (left))',
    `  (:functions ${['total-cost', 'distance ?from ?to - cell', ...names.resources].map((each) => `(${each})`).join(' ')})`,
    '',
    '  (:action move',
    '    :parameters (?from ?to - cell)',
    '    :precondition (and (at ?from) (link ?from ?to))',
    '    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) (distance ?from ?to))))',
    ...model.stations.flatMap((station) => visitText(model, names, group, station)),
    '',
    '  (:action leave',
    '    :parameters (?c - cell)',
    '    :precondition (and (at ?c) (exit ?c))',
    '    :effect (and (not (at ?c)) (left))))',
    '',
  ].join('\n');
}

function visitText(model: CrowdModel, names: PddlNames, group: CrowdGroup, station: Station): string[] {
  const { index, requires, gives, costs, pays, relieves, settings } = station;
  const [slowest, fastest] = endsOf(group.settings.speed);
  const cells = (settings.seconds * (slowest + fastest)) / 2 / model.settings.cellSize;
  const conditions = [
    `(at ?c) (serves ${names.stations[index]} ?c)`,
    ...literalTexts(names, requires),
    ...names.resources.flatMap((name, at) => (costs[at] > 0 ? [`(>= (${name}) ${costs[at]})`] : [])),
  ];
  const effects = [
    ...literalTexts(names, gives),
    ...chosen(names.needs, relieves).map((need) => `(not (needs ${need}))`),
    ...names.resources.flatMap((name, at) => {
      const gain = pays[at] - costs[at];
      return gain === 0 ? [] : [`(${gain > 0 ? 'increase' : 'decrease'} (${name}) ${Math.abs(gain)})`];
    }),
    `(increase (total-cost) ${Math.max(Math.round(cells * COST_OF_CELL), 1)})`,
  ];
  return [
    '',
    `  (:action ${VISIT_PREFIX}${names.stations[index]}`,
    '    :parameters (?c - cell)',
    `    :precondition (and ${conditions.join(' ')})`,
    `    :effect (and ${effects.join(' ')}))`,
  ];
}

export function problemText(model: CrowdModel, names: PddlNames, situation: Situation, roadmap: Roadmap): string {
  const { group, cell, facts, needs, amounts } = situation;
  const nameOf = (each: number): string => cellName(model, each);
  const pressing = chosen(names.needs, needs);
  const init = [
    `(at ${nameOf(cell)})`,
    ...literalTexts(names, { yes: facts, no: 0 }),
    ...pressing.map((need) => `(needs ${need})`),
    ...names.resources.map((name, at) => `(= (${name}) ${amounts[at]})`),
    '(= (total-cost) 0)',
    ...roadmap.stops.map((stop) => `(serves ${names.stations[stop.station?.index ?? 0]} ${nameOf(stop.cell)})`),
    ...roadmap.exits.map((exit) => `(exit ${nameOf(exit)})`),
    ...roadmap.links.map(([from, to, cost]) => {
      const ends = `${nameOf(from)} ${nameOf(to)}`;
      return `(link ${ends}) (= (distance ${ends}) ${Math.round(cost * COST_OF_CELL)})`;
    }),
  ];
  const goals = ['(left)', ...literalTexts(names, group.goal), ...pressing.map((need) => `(not (needs ${need}))`)];
  const objects = roadmap.cells.map((each, index) => (index % 12 === 0 ? '\n    ' : ' ') + nameOf(each));
  return [
    `(define (problem ${pddlWord(`group ${group.settings.name}`)})`,
    '  (:domain crowd)',
    `  (:objects${objects.join('')} - cell)`,
    `  (:init\n    ${init.join('\n    ')})`,
    `  (:goal (and ${goals.join(' ')}))`,
    '  (:metric minimize (total-cost)))',
    '',
  ].join('\n');
}

function literalTexts({ facts }: PddlNames, { yes, no }: Literals): string[] {
  return [
    ...chosen(facts, yes).map((fact) => `(has ${fact})`),
    ...chosen(facts, no).map((fact) => `(not (has ${fact}))`),
  ];
}
