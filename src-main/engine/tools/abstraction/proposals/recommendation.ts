/** Which measured proposals are worth having, and how that is put to the designer. */
import { countText } from '../../../base/count-text';
import type { Believability } from '../../compare/believability/believability';
import { listText } from '../../domains/names';
import type { LevelProposal } from './proposal';

/**
 * Returns how many times cheaper a proposal makes a visited run, provided that it saves time, is fair and cannot be
 * told from the finest level. Otherwise returns 0.
 */
export function worthOf({ believability }: Pick<LevelProposal, 'believability'>): number {
  if (!('cost' in believability)) return 0;
  return believability.cost.pays && believability.isFair && !isTold(believability) ? believability.cost.saving : 0;
}

function isTold({ state, story }: Believability): boolean {
  return state.isTold || story.isTold;
}

/** Words a result, such as `2.4 times cheaper than the finest level alone, alibis included, and fair`. */
export function outcomeText({ believability }: Pick<LevelProposal, 'believability'>): string {
  if ('unmeasured' in believability) return `not measured, since ${believability.unmeasured}`;
  const [cost, fairness] = believability.findings;
  const told = isTold(believability) ? '; an observer could tell it from the finest' : '';
  const saving = cost.tone === 'neutral' ? 'not clearly cheaper' : cost.headline;
  return `${saving} than the finest level alone, alibis included, ${(cost.tone === 'good') === (fairness.tone === 'good') ? 'and' : 'though'} ${fairness.headline.toLowerCase()}${told}`;
}

/** Why none of the levels made by removal, regions and macros is recommended. */
export function searchedText(proposals: readonly LevelProposal[], complete: boolean): string {
  const subject = 'made by removal, regions or macros';
  if (proposals.length === 0)
    return complete ? `No level can be ${subject}.` : `No level had been ${subject} by the end.`;
  const tally = new Map<string, number>();
  for (const proposal of proposals) tally.set(faultOf(proposal), (tally.get(faultOf(proposal)) ?? 0) + 1);
  const faults = Array.from(tally, ([fault, count]) => `${count} ${count === 1 ? 'is' : 'are'} ${fault}`);
  return `Of ${countText(proposals.length, 'level')} ${subject}, ${listText(faults)}.`;
}

function faultOf({ verdict, believability }: LevelProposal): string {
  if (verdict === 'refuted') return 'refuted';
  if (!('unmeasured' in believability)) return measuredFault(believability);
  return believability.hasFailed ? 'left without an alibi on a visit' : 'not measured';
}

function measuredFault(believability: Believability): string {
  if (!believability.cost.pays) return 'no cheaper than the finest level once alibis are counted';
  if (!believability.isFair) return 'cheaper, but unfair';
  return `cheaper, but ${isTold(believability) ? 'not believable' : 'not verified or no better than the present levels'}`;
}
