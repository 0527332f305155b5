import './sites.css';
import { Crosshair, MapPinned, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SitesStatus } from '../../../src-main/engine/studio/sites/views';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import { runCommand } from '../../shell/commands/registry';
import type { PanelProps } from '../../shell/frame/panels';
import { NumberInput, TextInput } from '../../shell/ui/inputs';
import { Button, EmptyState, IconButton, Toolbar } from '../../shell/ui/kit';
import { Segments } from '../../shell/ui/segments';
import { showError } from '../../shell/ui/toast';
import { openFile } from '../../shell/workspace/edits';
import { SiteList } from './site-list';
import { setBudget, useSites } from './store';
import { TravellerList } from './traveller-list';
import { COST_UNIT, costText, totalCost } from './wording';

export default function SitesPanel({ visible }: PanelProps): ReactNode {
  const hasWorld = useWorld((state) => state.world !== undefined);
  const allSites = useWorld((state) => (visible ? state.status?.allSites : undefined));
  const followsObserver = useSites((state) => state.followsObserver);
  const [page, setPage] = useState<'sites' | 'travellers'>('sites');
  const [search, setSearch] = useState('');
  if (!hasWorld) return <NoWorld icon={MapPinned} />;
  if (!allSites) return visible && <OneSite />;
  const pages = [
    { value: 'sites', label: 'Sites', count: allSites.sites.length },
    { value: 'travellers', label: 'Travellers', count: allSites.travellers.length },
  ] as const;
  const matches = ({ name }: { name: string }): boolean => name.toLowerCase().includes(search.trim().toLowerCase());
  return (
    <div className="sites">
      <Toolbar label="Sites">
        <Segments label="What to list" value={page} options={pages} onChange={(next) => setPage(next)} />
        <TextInput
          className="sites-search"
          type="search"
          label="Search"
          placeholder="Search"
          value={search}
          onChange={setSearch}
        />
        <Budget allSites={allSites} />
        <IconButton
          icon={Crosshair}
          label="Show the site that the observer is near"
          pressed={followsObserver}
          onClick={() => runCommand('sites.follow')}
        />
      </Toolbar>
      {allSites.reach < 1 && (
        <p className="sites-reach">
          The budget allows bodies within {Math.round(allSites.reach * 100)}% of the observer's range.
        </p>
      )}
      {page === 'sites' ? (
        <SiteList allSites={allSites} sites={allSites.sites.filter(matches)} />
      ) : (
        <TravellerList allSites={allSites} travellers={allSites.travellers.filter(matches)} />
      )}
    </div>
  );
}

function Budget({ allSites }: { allSites: SitesStatus }): ReactNode {
  const { budget } = allSites;
  const cost = totalCost(allSites);
  const change = (next?: number): void => void setBudget(next).catch(showError);
  return (
    <span className="sites-budget" title={`${COST_UNIT}: what all sites and maps take, and the budget`}>
      Cost <span data-over={budget !== undefined && cost > budget}>{costText(cost)}</span> of
      <NumberInput key={budget} label="Budget" placeholder="any" min={0} step="any" value={budget} onChange={change} />
      ms/s
      {budget !== undefined && <IconButton icon={X} label="Lift the budget" onClick={() => change()} />}
    </span>
  );
}

function OneSite(): ReactNode {
  const isAlone = useWorld((state) => state.country !== undefined);
  if (isAlone) {
    return (
      <EmptyState icon={MapPinned} title="This branch is of one site alone">
        Switch to the main run in the timeline to see them all.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={MapPinned}
      title="This world has one site"
      action={<Button onClick={() => openFile('alibi.json')}>Open alibi.json</Button>}
    >
      List several under <code>"sites"</code>, each with a <code>name</code> and a <code>position</code>, and each runs
      at a level of its own.
    </EmptyState>
  );
}
