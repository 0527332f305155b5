import { countText } from '../../../base/count-text';
import { TOTAL_COST } from '../../../pddl/model';
import { listText } from '../../domains/names';
import type { PairVerdict, VerifyLimit } from './verdict';

const ENDINGS: Record<VerifyLimit, string> = {
  stopped: 'It was stopped before it had seen the rest.',
  states: 'The rest lie beyond the state limit.',
  searches: 'The rest would take too many searches.',
  unmodelled: 'No proof can cover',
  search: 'Some searches for an alibi met their limit (see "refinement" in alibi.json).',
};

export const BY_CONSTRUCTION =
  "By construction: an errand level runs the finest level's own deeds, and the alibi of a trip is its steps.";

/**
 * Words a verdict without level numbers, since they change when a level is added. `skipped` are the controlled agents
 * that can act.
 */
export function summaryOf(pair: Omit<PairVerdict, 'summary'>, skipped: string[]): string {
  if (pair.counterexample || skipped.length === 0) return findingText(pair);
  return `${findingText(pair)} That leaves out the controlled actions of ${listText(skipped)}.`;
}

function findingText(pair: Omit<PairVerdict, 'summary'>): string {
  const { counterexample, method, limit = 'stopped', ignored } = pair;
  if (counterexample) {
    const { turns, level } = counterexample;
    const earlier = turns.slice(0, -1);
    const noun = earlier.at(-1)?.level === level ? 'turn' : 'finer turn';
    const when = earlier.length === 0 ? 'at the start' : `after ${countText(earlier.length, noun)}`;
    return `${turns[earlier.length].actions.join(' with ')} has no alibi ${when}.`;
  }
  if (method === 'argument')
    return 'By argument: each action is a finer action or a macro of finer steps, with the same conditions and effects.';
  const states = countText(pair.states, 'finer state');
  if (method === 'exhaustion') {
    const merged = ignored.length > 0 ? `, with any values of ${listText(ignored)}` : '';
    return `By exhaustion: every action has an alibi from ${pair.states === 1 ? 'the' : 'all'} ${states} that can be reached${merged}.`;
  }
  const places = [
    ...(pair.states > 0 || pair.sampled === 0 ? [`the nearest ${states}`] : []),
    ...(pair.sampled > 0 ? [`${countText(pair.sampled, 'state')} of random runs`] : []),
  ];
  const settings = pair.unmodelled ? ` ${listText(pair.unmodelled.map(unmodelledText))} here.` : '';
  return `No fault was found in ${listText(places)}. ${ENDINGS[limit]}${settings}`;
}

function unmodelledText(key: string): string {
  return key === TOTAL_COST ? `a coarse action that reads "${key}"` : `"${key}" of alibi.json`;
}
