import './proposals.css';
import { Check, Layers2, Pin, Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Proposal } from '../../src-main/engine/abstraction/proposal';
import type { PanelProps } from '../frame/panels';
import { Select } from '../ui/inputs';
import { Banner, Button, EmptyState, Spacer, Toolbar } from '../ui/kit';
import { RunButton, VerdictBadge, Working } from './parts';
import { Pins } from './pins';
import { ProposalView } from './proposal-view';
import { lineageOf, proposeLevels, proposing, useChoices } from './proposals';

const TIME_LIMITS = [
  { value: 15, label: 'Up to 15 seconds' },
  { value: 60, label: 'Up to a minute' },
  { value: 600, label: 'Up to 10 minutes' },
];

export default function AbstractionPanel({ visible }: PanelProps): ReactNode {
  const { progress, result, isOutdated, fault } = proposing.use();
  const { pins, seconds, isAccepting } = useChoices();
  const [showsPins, setShowsPins] = useState(false);
  const isAtStart = !progress && !result;
  const start = (): void => {
    setShowsPins(false);
    void proposeLevels();
  };
  return (
    <>
      <Toolbar label="Abstraction">
        <RunButton analysis={proposing} icon={Sparkles} label="Propose levels" onStart={start} />
        {result && (
          <Button variant="quiet" icon={Pin} aria-pressed={showsPins} onClick={() => setShowsPins(!showsPins)}>
            {pins.length > 0 ? `${pins.length} pinned` : 'Pins'}
          </Button>
        )}
        <Spacer />
        <Select
          label="Time limit"
          value={seconds}
          options={TIME_LIMITS}
          onChange={(value) => useChoices.setState({ seconds: value })}
        />
      </Toolbar>
      {fault && <Banner tone="warning">{fault}</Banner>}
      {isOutdated && !isAccepting && <Banner tone="info">The project has changed since. Propose again.</Banner>}
      {result?.complete === false && !isOutdated && <Banner tone="info">It ended before every draft was tried.</Banner>}
      {(isAtStart || (result && showsPins)) && <Pins visible={visible} />}
      {isAtStart && (
        <EmptyState icon={Layers2} title="Derive the cheaper levels">
          The studio removes details, merges places into regions and joins steps into macros, and verifies each result.
          Pin what must stay, then choose Propose levels.
        </EmptyState>
      )}
      {progress && <Working progress={progress}>Stop shows the levels found so far.</Working>}
      {result && (
        <div className="proposals-frame">
          <ProposalList proposals={result.proposals} isOutdated={isOutdated ?? false} />
        </div>
      )}
    </>
  );
}

function ProposalList({ proposals, isOutdated }: { proposals: Proposal[]; isOutdated: boolean }): ReactNode {
  const { selectedId, accepted } = useChoices();
  const selected = proposals.find(({ id }) => id === selectedId) ?? proposals.at(0);
  if (!selected) {
    return (
      <EmptyState icon={Layers2} title="No coarser level was found">
        Everything that changes is pinned, or is named by the goal. Unpin something and propose again.
      </EmptyState>
    );
  }
  const added = lineageOf(accepted, proposals);
  const groups = [
    { name: 'Recommended, fine to coarse', members: proposals.filter(({ recommended }) => recommended) },
    { name: 'Others', members: proposals.filter(({ recommended }) => !recommended) },
  ];
  return (
    <div className="proposals">
      <nav aria-label="Proposals">
        {groups.flatMap(({ name, members }) => [
          members.length > 0 && <h3 key={name}>{name}</h3>,
          ...members.map((proposal) => (
            <button
              key={proposal.id}
              type="button"
              className="proposal-row"
              aria-current={proposal === selected}
              onClick={() => useChoices.setState({ selectedId: proposal.id })}
            >
              <span className="proposal-title" title={proposal.title}>
                {proposal.title} {!proposal.recommended && <small>from {proposal.finerFile}</small>}
              </span>
              {added.includes(proposal) && <Check size={13} aria-label="Added" />}
              <VerdictBadge verdict={proposal.verdict} />
            </button>
          )),
        ])}
      </nav>
      <ProposalView
        key={selected.id}
        proposal={selected}
        lineage={lineageOf(selected, proposals)}
        added={added}
        isOutdated={isOutdated}
      />
    </div>
  );
}
