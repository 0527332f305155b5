import { expect } from 'vitest';
import type { Place } from '../../../../../src-main/engine/pddl/diagnostic';
import { LineIndex } from '../../../../../src-main/engine/pddl/syntax/line-index';
import { ProjectAnalysis } from '../../../../../src-main/engine/tools/language/analysis/analysis';
import type { TextEdit } from '../../../../../src-main/engine/tools/language/analysis/results';

export type Files = Record<string, string>;
/** By file: a whole text, or one replacement in the farm's text. `|` marks the cursor. */
export type Changes = Record<string, string | [string, string] | undefined>;

export const FARM: Files = {
  'alibi.json': `{
  "format": 1, "kind": "planning", "problem": "problem.pddl",
  "levels": [
    { "domain": "coarse.pddl", "projection": "areas.pddl", "macros": { "reap": ["(reap ?f ?c home)"] } },
    { "domain": "fine.pddl", "observability": 0.5 }
  ],
  "agents": ["farmer"], "allowExtra": ["reaped"], "keep": ["reap"], "controlled": ["ann"],
  "never": ["(at ann pond)"], "tolerance": { "vigour": 1 },
  "clock": {}, "weights": { "reap": [{ "when": "(reaped ?c)", "weight": 2 }] },
  "rules": [{ "name": "Rest", "when": "(> (time-of-day) 20)", "do": "(increase (vigour ann) 1)" }],
  "goals": [{ "agents": "farmer", "goal": "(at ?self home)" }],
  "phrases": { "reap": "?f reaps ?c" },
  "scene": { "positions": { "pond": [1, 2] }, "types": { "farmer": { "shape": "person" } } }
}`,
  'coarse.pddl': `(define (domain farm)
  (:requirements :strips :typing)
  (:types farmer crop area)
  (:predicates (ripe ?c - crop) (reaped ?c - crop) (within ?f - farmer ?a - area))
  (:action reap
    :parameters (?f - farmer ?c - crop)
    :precondition (ripe ?c)
    :effect (and (not (ripe ?c)) (reaped ?c))))`,
  'fine.pddl': `(define (domain farm)
  (:requirements :strips :typing :numeric-fluents)
  (:types farmer crop plot)
  (:constants home - plot)
  (:predicates
    ; Where a farmer stands.
    (at ?f - farmer ?p - plot)
    (path ?from ?to - plot) ; One way.
    (ripe ?c - crop)
    (reaped ?c - crop))
  (:functions (vigour ?f - farmer))
  (:action walk
    :parameters (?f - farmer ?from ?to - plot)
    :precondition (and (at ?f ?from) (path ?from ?to))
    :effect (and (not (at ?f ?from)) (at ?f ?to) (decrease (vigour ?f) 1)))
  (:action reap
    :parameters (?f - farmer ?c - crop ?p - plot)
    :precondition (and (ripe ?c) (at ?f ?p))
    :effect (and (not (ripe ?c)) (reaped ?c))))`,
  'areas.pddl': `(define (projection areas)
  (:objects valley - area)
  (:predicates (part-of ?p - plot ?a - area))
  (:init (part-of home valley) (part-of pond valley))
  (:derived (within ?f - farmer ?a - area) (exists (?p - plot) (and (at ?f ?p) (part-of ?p ?a)))))`,
  'problem.pddl': `(define (problem harvest) (:domain farm)
  (:objects ann - farmer wheat - crop pond - plot)
  (:init (at ann home) (path home pond) (ripe wheat) (= (vigour ann) 9))
  (:goal (reaped wheat)))`,
  'day.script': '(reap ann wheat)\nset (at ann pond)\nforce (reap ann wheat)\nretire ann\n',
};

/** Analyses the farm with some changes, and finds the cursor. */
export function check(changes: Changes = {}, base = FARM, bare?: { domain: string; problem?: string }) {
  const files = { ...base };
  let position = { file: '', line: 1, column: 1 };
  for (const [file, change] of Object.entries(changes)) {
    if (change === undefined) {
      delete files[file];
      continue;
    }
    if (Array.isArray(change)) expect(files[file]).toContain(change[0]);
    const marked = Array.isArray(change) ? files[file].replace(change[0], () => change[1]) : change;
    files[file] = marked.replace('|', '');
    const start = marked.indexOf('|');
    const { line, column } = new LineIndex(marked, file).place({ start, end: start });
    if (start >= 0) position = { file, line, column };
  }
  const spanOf = ({ file, line, column, endLine, endColumn }: Place) => {
    const lines = new LineIndex(files[file], file);
    return [lines.offset(line, column), lines.offset(endLine, endColumn)];
  };
  return {
    files,
    position,
    analysis: new ProjectAnalysis({ files, bare }),
    textAt: (place: Place) => files[place.file].slice(...spanOf(place)),
    edited(edits: TextEdit[]): Files {
      const result = { ...files };
      for (const { place, text } of edits.toSorted((a, b) => spanOf(b.place)[0] - spanOf(a.place)[0])) {
        const [start, end] = spanOf(place);
        result[place.file] = result[place.file].slice(0, start) + text + result[place.file].slice(end);
      }
      return result;
    },
  };
}
