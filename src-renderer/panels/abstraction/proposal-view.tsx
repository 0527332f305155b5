import { Check, Columns2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LevelProposal } from '../../../src-main/engine/tools/abstraction/proposals/proposal';
import type { StateCount } from '../../../src-main/engine/tools/abstraction/proposals/state-counter';
import { durationText } from '../../run/wording';
import { Button } from '../../shell/ui/kit';
import { Scroller } from '../../shell/ui/scroller';
import { showError } from '../../shell/ui/toast';
import { Findings } from '../compare/reports/findings';
import { Story, VerdictBadge } from './parts';
import { accept, compareGraphsOf, useChoices } from './proposals';

const MOST_DIFF_LINES = 1500;
const GOAL_NOTES: Record<NonNullable<LevelProposal['goal']>, string | undefined> = {
  reachable: undefined,
  unreachable: 'The goal cannot be reached at this level.',
  unknown: 'A short search found no way to the goal at this level.',
  unstated: 'This level cannot state the whole goal.',
};

interface ProposalViewProps {
  proposal: LevelProposal;
  /** The proposal and those that it builds on, including those already in the project. The finest comes first. */
  lineage: LevelProposal[];
  added: LevelProposal[];
  isOutdated: boolean;
}

export function ProposalView({ proposal, lineage, added, isOutdated }: ProposalViewProps): ReactNode {
  const { title, description, verdict, summary, counterexample, allowExtra, goal, level, file, finerFile, replaces } =
    proposal;
  const isAccepting = useChoices((state) => state.isAccepting);
  const isAdded = added.includes(proposal);
  const fits = added.every((each) => lineage.includes(each));
  const alsoAdded = lineage.slice(added.length, -1).map((each) => `"${each.title}"`);
  const notes = [
    !isAdded && !fits && 'It is derived from a level that is no longer the coarsest. Propose again.',
    !isAdded && fits && alsoAdded.length > 0 && `It builds on ${alsoAdded.join(' and ')}, which Accept adds too.`,
    allowExtra.length > 0 && `Its alibis need ${allowExtra.join(', ')} in allowExtra.`,
    goal && GOAL_NOTES[goal],
    replaces && `It takes the place of ${replaces.files.join(', ')} among the levels. No file is deleted.`,
    replaces?.settings.length && `Only those had words for ${replaces.settings.join(', ')}, which leave alibi.json.`,
    `A turn lasts ${durationText(proposal.turnSeconds)}.`,
  ];
  const projection = level.files.at(1);
  const verb = verdict === 'refuted' ? 'Accept anyway' : replaces ? 'Replace my levels' : 'Accept';
  return (
    <article className="proposal" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Button
          variant={verdict === 'refuted' ? 'danger' : proposal.recommended ? 'primary' : 'plain'}
          icon={Check}
          disabled={isOutdated || isAccepting || isAdded || !fits}
          onClick={() => accept(proposal).catch(showError)}
        >
          {isAdded ? 'Added' : verb}
        </Button>
      </header>
      <p className="selectable">{[description, ...notes].filter(Boolean).join(' ')}</p>
      {verdict !== 'refuted' && <Findings result={proposal.believability} />}
      <Sizes proposal={proposal} />
      <div>
        <Button
          icon={Columns2}
          disabled={isOutdated || isAccepting || !(isAdded || fits)}
          onClick={() => compareGraphsOf(proposal).catch(showError)}
        >
          Graphs Before and After…
        </Button>
      </div>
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

/** A smaller level need not be a cheaper one, so these figures are not coloured as good or bad. */
function Sizes({ proposal: { states, groundActions } }: { proposal: LevelProposal }): ReactNode {
  if (!states || !groundActions) return null;
  const counted = (count: StateCount): string =>
    `${count.complete ? '' : 'over '}${count.states.toLocaleString('en-US')}`;
  const rows = [
    {
      name: 'Reachable states',
      hint: states.ignoring.length > 0 && `apart from ${states.ignoring.join(', ')}`,
      texts: [states.finer, states.coarser].map(counted),
    },
    {
      name: 'Ground actions',
      texts: [groundActions.finer, groundActions.coarser].map((count) => count.toLocaleString('en-US')),
    },
  ];
  return (
    <table className="level-sizes selectable">
      <thead>
        <tr>
          <th scope="col">Size</th>
          <th scope="col">Finer level</th>
          <th scope="col">This level</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, hint, texts: [finer, coarser] }) => (
          <tr key={name}>
            <th scope="row">
              {name} {hint && <small>{hint}</small>}
            </th>
            <td>{finer}</td>
            <td>{coarser}</td>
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
