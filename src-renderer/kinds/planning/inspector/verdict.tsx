import type { ReactNode } from 'react';
import type {
  Contradiction,
  RefinementFailure,
  TurnDetail,
  TurnView,
} from '../../../../src-main/engine/regions/planning/site/views';
import { pinLevel } from '../../../run/directing';
import { selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { counted, durationText, STATUS_TEXTS } from '../../../run/wording';
import { Banner, Button } from '../../../shell/ui/kit';

const MOST_OMISSIONS = 12;

const CONTRADICTIONS: Record<Contradiction['kind'], string> = {
  missing: 'was said, but the alibi does not bring it about',
  extra: 'comes of the alibi, but was not said',
  number: 'has another value after the alibi',
};

/** Says what is wrong with a turn's alibi. It shows nothing if the alibi is sound or none is needed. */
export function Verdict({ detail: { turn, failure, alibi, coveredBy } }: { detail: TurnDetail }): ReactNode {
  const finer = turn.level + 1;
  const detailed = useWorld((state) => state.world?.horizon?.detailed);
  const why =
    detailed !== undefined &&
    ` Under the horizon, only the latest ${counted(detailed, 'turn')} of level 1 are sure of an alibi each.`;
  if (failure) return <Failure failure={failure} />;
  if (turn.status === 'anchored') return <Banner tone="warning">{STATUS_TEXTS.anchored}.</Banner>;
  if (turn.status === 'waiting' && !turn.change) {
    return (
      <Banner tone="info" actions={<Button onClick={() => pinLevel(finer)}>Hold level {finer} now</Button>}>
        {STATUS_TEXTS.waiting}.
      </Banner>
    );
  }
  if (coveredBy !== undefined) {
    return (
      <Banner tone="info" actions={<Button onClick={() => selectTurn(coveredBy)}>Show that alibi</Button>}>
        {STATUS_TEXTS.covered}.{why}
      </Banner>
    );
  }
  if (alibi && turn.status === 'near') {
    return (
      <Banner tone="warning">
        <strong>A near alibi, {Math.floor(alibi.accuracy * 1000) / 10}% accurate.</strong>
        <Facts facts={alibi.contradictions.map(({ text, kind }) => ({ fact: text, reason: CONTRADICTIONS[kind] }))} />
      </Banner>
    );
  }
  if (turn.covers)
    return (
      <Banner tone="info">
        This one alibi explains {turn.covers} turns, of which this is the last.{why}
      </Banner>
    );
  return null;
}

export function Overrun({ turn: { overrun, covers } }: { turn: TurnView }): ReactNode {
  if (!overrun) return null;
  return (
    <Banner tone="warning">
      This alibi takes {durationText(overrun)} more than its {covers ? 'turns' : 'turn'} had. To forbid that, set{' '}
      <code>"onOverrun": "fail"</code> in alibi.json.
    </Banner>
  );
}

export function Omissions({ detail: { turn, alibi } }: { detail: TurnDetail }): ReactNode {
  if (!alibi || alibi.omissions.length === 0 || turn.status === 'anchored') return null;
  const reasons = new Map(alibi.omissions.map(({ action, reason }) => [action, reason]));
  const shown = [...reasons].slice(0, MOST_OMISSIONS);
  return (
    <Banner tone="info">
      <strong>
        The alibi leaves out {counted(alibi.omissions.length, 'action')} of level {turn.level}.
      </strong>
      <Facts facts={shown.map(([fact, reason]) => ({ fact, reason: `is left out: ${reason}` }))} />
      {reasons.size > shown.length && <span>And {reasons.size - shown.length} more.</span>}
    </Banner>
  );
}

function Failure({ failure: { proved, level, obstacles } }: { failure: RefinementFailure }): ReactNode {
  return (
    <Banner tone="error">
      <strong>
        {proved
          ? `This turn has no alibi at level ${level + 1}`
          : `No alibi at level ${level + 1} was found within the search limits`}
        , so the world stays at level {level}.
      </strong>
      <Facts facts={obstacles} />
    </Banner>
  );
}

function Facts({ facts }: { facts: RefinementFailure['obstacles'] }): ReactNode {
  return facts.map(({ fact, reason }) => (
    <span key={fact + reason} className="alibi-obstacle">
      <code>{fact}</code> {reason}
    </span>
  ));
}
