import { readProjectSource } from '../../../src-main/files/project-folder';

const DRAUGHT = `(:action draught :parameters (?r - room) :precondition (sofa ?r) :effect (and))
  (:action wake`;
const ANNEX = `(define (problem annex) (:domain manor)
  (:objects dora eli - guest hall attic - room pearls - jewel)
  (:init (door hall attic) (door attic hall) (shelves attic) (in dora hall) (in eli attic))
  (:goal (and)))`;

/** The manual's manor, perhaps with an errand level, an action that has no agent, and a second site that Ada visits. */
export function manor({ hasErrands = false, hasDraughts = false, hasAnnex = false }, changes: object = {}) {
  const { files } = readProjectSource('docs/examples/manor').source;
  const settings = JSON.parse(files['alibi.json']);
  if (hasErrands) settings.levels.unshift({ domain: 'errands.pddl', turnSeconds: 300, errands: { moves: ['go'] } });
  if (hasAnnex) {
    settings.sites = [
      { name: 'Manor', position: [0, 0] },
      { name: 'Annex', position: [50, 0], problem: 'annex.pddl' },
    ];
    const travellers = [{ name: 'ada', home: 'Manor', route: ['Manor', 'Annex'] }];
    settings.travel = { travellers, leaves: '(in ?self hall)', arrives: '(in ?self hall)', stay: 900 };
    settings.goals = [];
  }
  return {
    ...files,
    'manor.pddl': hasDraughts ? files['manor.pddl'].replace('(:action wake', DRAUGHT) : files['manor.pddl'],
    'annex.pddl': ANNEX,
    'errands.pddl': '',
    'alibi.json': JSON.stringify({ ...settings, ...changes }),
  };
}
