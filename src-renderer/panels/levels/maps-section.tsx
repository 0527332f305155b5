import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import type { ProjectSettings } from '../../../src-main/engine/project/settings/schema';
import type { SiteCrowdSettings } from '../../../src-main/engine/project/settings/sites-schema';
import { Select } from '../../shell/ui/inputs';
import { Button, IconButton } from '../../shell/ui/kit';
import { showError } from '../../shell/ui/toast';
import { change, Row, Section } from './fields';
import { addCrowdMap, editInnerMap } from './inner-maps';

/** The crowd map of each site, and the roads between them. */
export function MapsSection({ settings, predicates }: { settings: ProjectSettings; predicates: string[] }): ReactNode {
  const { sites, travel, pools } = settings;
  const [wanted, setSite] = useState(0);
  const site = wanted < (sites?.length ?? 1) ? wanted : 0;
  const crowd = sites?.[site].crowd ?? settings.crowd;
  const path = sites?.[site].crowd ? ['sites', site, 'crowd'] : ['crowd'];
  return (
    <Section title="Maps">
      {sites && (
        <Select
          label="The site whose map is shown"
          value={site}
          options={sites.map(({ name }, value) => ({ value, label: name }))}
          onChange={(next) => setSite(next)}
        />
      )}
      {crowd ? (
        <>
          <MapLine file={crowd.map} noun="crowd map" path={path} />
          <Extras path={[...path, 'extras']} extras={crowd.extras} pools={Object.keys(pools)} predicates={predicates} />
        </>
      ) : (
        <Button variant="quiet" icon={Plus} onClick={() => addCrowdMap(site).catch(showError)}>
          Add a crowd map
        </Button>
      )}
      {travel.traffic !== undefined && <MapLine file={travel.traffic} noun="roads" path={['travel', 'traffic']} />}
    </Section>
  );
}

function MapLine({ file, noun, path }: { file: string; noun: string; path: JsonPath }): ReactNode {
  return (
    <div className="levels-line">
      <Button variant="quiet" icon={Pencil} title={file} onClick={() => editInnerMap(file).catch(showError)}>
        Edit the {noun}
      </Button>
      <IconButton
        icon={Trash2}
        label={`Remove the ${noun}, but keep the files`}
        onClick={() => change(path, undefined)}
      />
    </div>
  );
}

interface ExtrasProps {
  path: JsonPath;
  extras: SiteCrowdSettings['extras'];
  pools: string[];
  predicates: string[];
}

function Extras({ path, extras, pools, predicates }: ExtrasProps): ReactNode {
  const choice = (
    key: 'pool' | 'home' | 'job',
    label: string,
    names: string[],
    write: (name?: string) => void,
  ): ReactNode => (
    <Row path={[...path, key]} label={label}>
      <Select
        label={label}
        value={extras?.[key] ?? ''}
        options={[{ value: '', label: 'none' }, ...names.map((name) => ({ value: name, label: name }))]}
        onChange={(name) => write(name || undefined)}
      />
    </Row>
  );
  const setPool = (pool?: string): void =>
    pool && extras ? change([...path, 'pool'], pool) : change(path, pool && { pool });
  return (
    <>
      {choice('pool', 'Pool for extras', pools, setPool)}
      {extras && choice('home', 'Their home', predicates, (name) => change([...path, 'home'], name))}
      {extras && choice('job', 'Their job', predicates, (name) => change([...path, 'job'], name))}
    </>
  );
}
