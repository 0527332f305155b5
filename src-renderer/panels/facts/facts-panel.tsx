import './facts.css';
import { TableProperties } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { TextInput } from '../../shell/ui/inputs';
import { Toolbar } from '../../shell/ui/kit';
import { Segments } from '../../shell/ui/segments';
import { ActionList } from './action-list';
import { FactList } from './fact-list';
import { WhyNot } from './why-not';

const TABS = ['Facts', 'Can run', 'Why not?'] as const;

export default function FactsPanel({ visible }: PanelProps): ReactNode {
  const hasWorld = useWorld((state) => state.world !== undefined);
  const [tab, setTab] = useState<(typeof TABS)[number]>('Facts');
  const [search, setSearch] = useState('');
  if (!hasWorld) return <NoWorld icon={TableProperties} />;
  return (
    <>
      <Toolbar label="Facts">
        <Segments
          label="What to list"
          value={tab}
          options={TABS.map((value) => ({ value, label: value }))}
          onChange={(next) => setTab(next)}
        />
        {tab !== 'Why not?' && (
          <TextInput
            className="facts-search"
            type="search"
            label="Search"
            placeholder="Name or object"
            value={search}
            onChange={setSearch}
            data-autofocus
          />
        )}
      </Toolbar>
      {visible && tab === 'Facts' && <FactList search={search} />}
      {visible && tab === 'Can run' && <ActionList search={search} />}
      {visible && tab === 'Why not?' && <WhyNot />}
    </>
  );
}
