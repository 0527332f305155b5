import type { DeriveResult, LevelProposal } from '../../engine/tools/abstraction/proposals/proposal';
import { listText } from '../../engine/tools/domains/names';
import { believabilityLines } from './believability-text';

export function derivationText({ proposals, conclusion }: DeriveResult, outcome: string): string {
  const offer = proposals.some((each) => each.replaces && !each.recommended && 'cost' in each.believability)
    ? ['To put the errand level in place of the coarser levels, add --errands --replace.']
    : [];
  return [...proposals.map(proposalText), [conclusion, ...offer, outcome].join('\n')].join('\n\n');
}

/** What `--json` shows of a derivation. */
export function derivationJson({ proposals, complete, conclusion }: DeriveResult): object {
  const listed = proposals.map(({ edit, level, ...proposal }) => ({ ...proposal, pddl: level.files[0].text }));
  return { complete, conclusion, proposals: listed };
}

function proposalText(proposal: LevelProposal): string {
  const { title, recommended, file, finerFile, description, verdict, summary, allowExtra, goal, replaces } = proposal;
  const dropped = replaces?.settings.length ? `, and takes ${listText(replaces.settings)} out of alibi.json` : '';
  return [
    `${title} (${recommended ? `kept as ${file}` : 'not kept'}, from ${finerFile})`,
    description,
    ...(replaces ? [`It replaces ${listText(replaces.files)} in "levels"${dropped}. No file is deleted.`] : []),
    `${verdict}. ${summary}`,
    [...sizeTexts(proposal), `a turn lasts ${proposal.turnSeconds} s`].join('; '),
    ...(allowExtra.length > 0 ? [`allowExtra: ${allowExtra.join(', ')}`] : []),
    ...(goal && goal !== 'reachable' ? [`goal: ${goal}`] : []),
    ...(verdict === 'refuted' ? [] : believabilityLines(proposal.believability)),
  ].join('\n  ');
}

function sizeTexts({ states, groundActions }: LevelProposal): string[] {
  if (!states || !groundActions) return [];
  const counts = [states.finer, states.coarser].map(
    (count) => `${count.complete ? '' : 'over '}${count.states.toLocaleString('en-US')}`,
  );
  const actions = [groundActions.finer, groundActions.coarser].map((count) => count.toLocaleString('en-US'));
  const apart = states.ignoring.length > 0 ? ` (apart from ${states.ignoring.join(', ')})` : '';
  return [`states${apart}: ${counts.join(' -> ')}`, `ground actions: ${actions.join(' -> ')}`];
}
