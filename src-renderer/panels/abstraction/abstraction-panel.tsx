import './proposals.css';
import { Check, Layers2, Pin, Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LevelProposal } from '../../../src-main/engine/tools/abstraction/proposals/proposal';
import { runCommand } from '../../shell/commands/registry';
import type { PanelProps } from '../../shell/frame/panels';
import { Select } from '../../shell/ui/inputs';
import { Banner, Button, EmptyState, Spacer, Toolbar } from '../../shell/ui/kit';
import { asSentence } from '../../shell/ui/wording';
import { Headline } from '../compare/reports/findings';
import { RunButton, VerdictBadge, Working } from './parts';
import { Pins } from './pins';
import { ProposalView } from './proposal-view';
import { lineageOf, proposing, useChoices } from './proposals';
import { StaleBanner } from './stale-banner';

const TIME_LIMITS = [
  { value: 15, label: 'Up to 15 s' },
  { value: 60, label: 'Up to 1 min' },
  { value: 600, label: 'Up to 10 min' },
];

export default function AbstractionPanel({ visible }: PanelProps): ReactNode {
  const { progress, result, isOutdated, fault } = proposing.use();
  const { pins, seconds, isAccepting } = useChoices();
  const [showsPins, setShowsPins] = useState(false);
  const isAtStart = !progress && !result;
  const start = (command: string): void => {
    setShowsPins(false);
    void runCommand(command);
  };
  return (
    <>
      <Toolbar label="Abstraction">
        <RunButton
          analysis={proposing}
          icon={Sparkles}
          label="Derive levels"
          onStart={() => start('abstraction.derive')}
        />
        <Button
          variant="quiet"
          title="Measures the proposals, and changes nothing until you accept one"
          disabled={progress !== undefined}
          onClick={() => start('abstraction.propose')}
        >
          Only propose
        </Button>
        {!progress && (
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
      {!progress && !isAccepting && (
        <StaleBanner>
          {isOutdated && <Banner tone="info">The project has changed since these were measured.</Banner>}
        </StaleBanner>
      )}
      {fault && <Banner tone="warning">{asSentence(fault)}</Banner>}
      {!progress && showsPins && <Pins visible={visible} />}
      {isAtStart && (
        <EmptyState icon={Layers2} title="Derive the cheaper levels">
          Derive levels joins steps into errands, or else removes details, merges places and makes macros. It measures
          each result, and adds to the project the levels that are cheaper and fair. Your own PDDL stays as it is.
        </EmptyState>
      )}
      {progress && <Working progress={progress}>Stop shows the levels found so far, and adds none.</Working>}
      {result && (
        <div className="proposals-frame" data-outdated={isOutdated && !isAccepting}>
          {!isOutdated && (
            <Banner tone="info">
              {result.conclusion}
              {!result.complete && ' It ended before every draft was tried.'}
            </Banner>
          )}
          <ProposalList proposals={result.proposals} isOutdated={isOutdated ?? false} />
        </div>
      )}
    </>
  );
}

function ProposalList({ proposals, isOutdated }: { proposals: LevelProposal[]; isOutdated: boolean }): ReactNode {
  const { selectedId, accepted } = useChoices();
  const selected = proposals.find(({ id }) => id === selectedId) ?? proposals.at(0);
  if (!selected) return <EmptyState icon={Layers2} title="No coarser level was found" />;
  const added = lineageOf(accepted, proposals);
  const groups = [
    { name: 'Recommended, fine to coarse', members: proposals.filter(({ recommended }) => recommended) },
    { name: 'Not recommended', members: proposals.filter(({ recommended }) => !recommended) },
  ];
  return (
    <div className="proposals">
      <nav aria-label="Proposals" hidden={proposals.length === 1}>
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
              {'findings' in proposal.believability && <Headline finding={proposal.believability.findings[0]} />}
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
