import type { ReactNode } from 'react';
import { FormPanel } from '../forms/parts';
import { AgentsSection, PoolsSection, WitnessesSection } from './agent-sections';
import { CountersSection } from './counters-section';
import { RulesSection } from './rules-section';
import { ClockSection, LifetimesSection } from './time-sections';

export default function RulesPanel({ visible }: { visible: boolean }): ReactNode {
  return (
    <FormPanel visible={visible}>
      {(model) => (
        <div className="forms-page">
          <ClockSection model={model} />
          <AgentsSection model={model} />
          <RulesSection model={model} />
          <LifetimesSection model={model} />
          <PoolsSection model={model} />
          <CountersSection model={model} />
          <WitnessesSection model={model} />
        </div>
      )}
    </FormPanel>
  );
}
