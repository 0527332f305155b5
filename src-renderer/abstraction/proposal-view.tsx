import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StateCount } from '../../src-main/engine/abstraction/census';
import type { Proposal } from '../../src-main/engine/abstraction/proposal';
import { Button } from '../ui/kit';
import { Scroller } from '../ui/scroller';
import { showError } from '../ui/toast';
import { Story, VerdictBadge } from './parts';
import { accept, useChoices } from './proposals';

const MOST_DIFF_LINES = 1500;
const GOAL_NOTES: Record<Proposal['goal'], string | undefined> = {
  reachable: undefined,
  unreachable: 'The goal cannot be reached at this level.',
  unknown: 'A short search found no way to the goal at this level.',
  unstated: 'This level cannot state the whole goal.',
};

interface ProposalViewProps {
  proposal: Proposal;
  /** It and those that it builds on, and those that are in the project already; the finest first. */
  lineage: Proposal[];
  added: Proposal[];
  isOutdated: boolean;
}

export function ProposalView({ proposal, lineage, added, isOutdated }: ProposalViewProps): ReactNode {
  const { title, description, verdict, summary, counterexample, allowExtra, goal, edit, file, finerFile } = proposal;
  const isAccepting = useChoices((state) => state.isAccepting);
  const isAdded = added.includes(proposal);
  const fits = added.every((each) => lineage.includes(each));
  const alsoAdded = lineage.slice(added.length, -1).map((each) => `"${each.title}"`);
  const notes = [
    !isAdded && !fits && 'It is derived from a level that is no longer the coarsest. Propose again.',
    !isAdded && fits && alsoAdded.length > 0 && `It builds on ${alsoAdded.join(' and ')}, which Accept adds too.`,
    allowExtra.length > 0 && `Its alibis need ${allowExtra.join(', ')} in allowExtra.`,
    GOAL_NOTES[goal],
  ];
  const projection = edit.files.slice(lineage.at(-2)?.edit.files.length).find((each) => each.file !== file);
  return (
    <article className="proposal" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Button
          variant={verdict === 'refuted' ? 'danger' : 'primary'}
          icon={Check}
          disabled={isOutdated || isAccepting || isAdded || !fits}
          onClick={() => accept(proposal).catch(showError)}
        >
          {isAdded ? 'Added' : verdict === 'refuted' ? 'Accept anyway' : 'Accept'}
        </Button>
      </header>
      <p className="selectable">{[description, ...notes].filter(Boolean).join(' ')}</p>
      <Savings proposal={proposal} />
      <p className="selectable">
        <VerdictBadge verdict={verdict} /> {summary}
      </p>
      {counterexample && <Story counterexample={counterexample} />}
      <Listing name={`${finerFile} → ${file}`} lines={proposal.diff.split('\n')} />
      {projection && (
        <Listing
          name={projection.file}
          lines={projection.text
            .trimEnd()
            .split('\n')
            .map((line) => `+${line}`)}
        />
      )}
    </article>
  );
}

function figure(value: number): string {
  return value.toLocaleString('en-US', value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
}

function Savings({ proposal: { states, groundActions, cost, turnSeconds } }: { proposal: Proposal }): ReactNode {
  const counted = (count: StateCount): string => `${count.complete ? '' : 'over '}${figure(count.states)}`;
  const isExact = states.finer.complete && states.coarser.complete;
  const rows = [
    {
      name: 'Reachable states',
      hint: states.ignoring.length > 0 && `apart from ${states.ignoring.join(', ')}`,
      texts: [counted(states.finer), counted(states.coarser)],
      share: isExact ? states.coarser.states / states.finer.states : Number.NaN,
    },
    {
      name: 'Cost of a world second',
      hint: turnSeconds !== 1 && `a turn lasts ${turnSeconds} s`,
      texts: [`${figure(cost.finer)} µs`, `${figure(cost.coarser)} µs`],
      share: cost.coarser / cost.finer,
    },
    {
      name: 'Ground actions',
      texts: [groundActions.finer, groundActions.coarser].map(figure),
      share: groundActions.coarser / groundActions.finer,
    },
  ];
  return (
    <table className="savings selectable">
      <tbody>
        {rows.map(({ name, hint, texts, share }) => (
          <tr key={name}>
            <th scope="row">
              {name} {hint && <small>{hint}</small>}
            </th>
            <td>{texts.join(' → ')}</td>
            <td data-saves={share < 1}>{Number.isFinite(share) ? `${figure(100 * share)}%` : ''}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Listing({ name, lines }: { name: string; lines: string[] }): ReactNode {
  const shown = lines.slice(0, MOST_DIFF_LINES).map((line, number) => ({ number, sign: line[0], line }));
  return (
    <figure className="listing">
      <figcaption>{name}</figcaption>
      <Scroller label={`Changes to ${name}`} className="listing-lines selectable">
        {shown.map(({ number, sign, line }) => (
          <span key={number} data-sign={sign}>
            {sign === '@' ? '⋯' : line}
          </span>
        ))}
        {lines.length > shown.length && <span data-sign="@">and {lines.length - shown.length} more lines</span>}
      </Scroller>
    </figure>
  );
}
