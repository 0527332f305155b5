import { Route, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SitesStatus, TravellerStatus } from '../../../src-main/engine/studio/sites/views';
import { worldTimeText } from '../../run/clock';
import { useAttempts } from '../../shell/ui/attempt';
import { Select } from '../../shell/ui/inputs';
import { Button, EmptyState } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { sendTraveller } from './store';

function whereabouts({ site, way, bound, hindrance }: TravellerStatus): string {
  const arrives = way?.at(-1)?.time;
  const where =
    way && arrives !== undefined ? `${way[0].site} → ${site}, due ${worldTimeText(Math.round(arrives))}` : `at ${site}`;
  return [where, bound && `${way ? 'then on to' : 'leaving for'} ${bound}`, hindrance].filter(Boolean).join(', ');
}

/** Shows where each traveller is, and below that the controls that send one. */
export function TravellerList({
  allSites,
  travellers,
}: {
  allSites: SitesStatus;
  travellers: TravellerStatus[];
}): ReactNode {
  const [picked, setPicked] = useState<string>();
  const [goal, setGoal] = useState<string>();
  const { attempt, refusal } = useAttempts();
  const traveller = allSites.travellers.find(({ name }) => name === picked) ?? allSites.travellers.at(0);
  if (!traveller) {
    return (
      <EmptyState icon={Route} title="Nobody travels">
        Name the agents that can go from site to site under <code>"travel"</code> in alibi.json.
      </EmptyState>
    );
  }
  const to = allSites.sites.find(({ name }) => name === goal)?.name ?? allSites.chosen;
  return (
    <>
      {refusal}
      <RowList
        label="Travellers"
        rows={travellers}
        keyOf={({ name }) => name}
        followKey={traveller.name}
        onActivate={({ name }) => setPicked(name)}
        render={(each) => (
          <div className="sites-traveller" title={[whereabouts(each), ...each.belongings].join('\n')}>
            <span className="truncate">{each.name}</span>
            <span className="truncate">
              {whereabouts(each)} <span className="muted">{each.belongings.join(', ')}</span>
            </span>
          </div>
        )}
      />
      <fieldset className="sites-controls" aria-label="Chosen traveller">
        <strong className="truncate">{traveller.name}</strong>
        to
        <Select
          label="Destination"
          value={to}
          options={allSites.sites.map(({ name }) => ({ value: name, label: name }))}
          onChange={(next) => setGoal(next)}
        />
        <Button icon={Send} onClick={() => attempt(sendTraveller(traveller.name, to))}>
          Send
        </Button>
      </fieldset>
    </>
  );
}
