import { Anchor, Focus, Footprints, Gauge, Pin, PlaneLanding, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SiteStatus, SitesStatus } from '../../../src-main/engine/studio/sites/views';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { levelCss } from '../../shell/theme/theme';
import { NumberInput, Select } from '../../shell/ui/inputs';
import { Button, LevelBadge } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { showError } from '../../shell/ui/toast';
import { chooseSite, pinSite, requestVisit, setImportance } from './store';
import { costText } from './wording';

const UNPINNED = 0;

const COLUMNS: { label: string; hint?: string; value(site: SiteStatus): number }[] = [
  { label: 'Level', value: ({ level }) => level },
  { label: 'Observability', value: ({ observation }) => observation.observability },
  { label: 'Near', hint: 'Proximity', value: ({ observation }) => observation.proximity },
  { label: 'Seen', hint: 'Visibility', value: ({ observation }) => observation.visibility },
  {
    label: 'Att.',
    hint: 'Attention: how centrally and how long it has been looked at',
    value: ({ attention }) => attention,
  },
  { label: 'Imp.', hint: 'Importance: what was set, and what seeing it lately adds', value: importanceOf },
  {
    label: 'µs/s',
    hint: 'Microseconds of computing for each world second, measured at its level',
    value: ({ cost }) => cost,
  },
];

function importanceOf({ importance, recentImportance }: SiteStatus): number {
  return Math.min(1, importance + recentImportance);
}

/** Shows a row for each site, and below them the controls of the chosen one. */
export function SiteList({ allSites, sites }: { allSites: SitesStatus; sites: SiteStatus[] }): ReactNode {
  const [sortedBy, setSortedBy] = useState<(typeof COLUMNS)[number]>();
  const rows = sortedBy ? sites.toSorted((one, other) => sortedBy.value(other) - sortedBy.value(one)) : sites;
  const chosen = allSites.sites.find(({ name }) => name === allSites.chosen);
  return (
    <>
      <div className="sites-columns sites-heading">
        <button type="button" aria-pressed={!sortedBy} onClick={() => setSortedBy(undefined)}>
          Site
        </button>
        {COLUMNS.map((column) => (
          <button
            key={column.label}
            type="button"
            title={column.hint}
            aria-pressed={column === sortedBy}
            onClick={() => setSortedBy(column)}
          >
            {column.label}
          </button>
        ))}
      </div>
      <RowList
        label="Sites"
        rows={rows}
        keyOf={({ name }) => name}
        followKey={allSites.chosen}
        onActivate={({ name }) => chooseSite(name)}
        render={(site) => <SiteRow site={site} />}
      />
      {chosen && <SiteControls site={chosen} />}
    </>
  );
}

function SiteRow({ site }: { site: SiteStatus }): ReactNode {
  const { name, level, wanted, pinnedLevel, observation, failure, anchors, cost, focusCount, focusLimit } = site;
  const remark = (Icon: typeof Pin, text: string, color?: string): ReactNode => (
    <span title={text} role="img" aria-label={text}>
      <Icon size={12} color={color} />
    </span>
  );
  return (
    <div className="sites-columns" data-site={name} data-level={level}>
      <span className="truncate">{name}</span>
      <span>
        <LevelBadge level={level} />
        {focusCount !== undefined &&
          remark(Focus, `${counted(focusCount, 'agent')} at level ${level + 1}`, levelCss(level + 1))}
        {focusLimit !== undefined &&
          focusCount !== undefined &&
          remark(
            Gauge,
            `Its focus may have ${counted(focusLimit, 'agent')}; the budget holds it back`,
            'var(--warning)',
          )}
        {site.hasCrowdMap
          ? remark(Footprints, 'It has a crowd map, so it takes the turns of the finest level')
          : pinnedLevel !== undefined && remark(Pin, `Pinned to level ${pinnedLevel}`)}
        {failure && remark(TriangleAlert, failure, 'var(--warning)')}
        {!failure &&
          wanted > level &&
          remark(Gauge, `Level ${wanted} is called for; the budget holds it back`, 'var(--warning)')}
        {anchors > 0 && remark(Anchor, `${counted(anchors, 'turn')} unexplained`, 'var(--warning)')}
      </span>
      <span>
        <span className="sites-bar">
          <span style={{ width: `${observation.observability * 100}%`, background: levelCss(level) }} />
        </span>
        {observation.observability.toFixed(2)}
      </span>
      <Share value={observation.proximity} />
      <Share value={observation.visibility} />
      <Share value={site.attention} />
      <Share value={importanceOf(site)} />
      <span>{costText(cost * 1000)}</span>
    </div>
  );
}

function Share({ value }: { value: number }): ReactNode {
  return <span data-faint={value < 0.005}>{value.toFixed(2)}</span>;
}

function SiteControls({ site: { name, importance, pinnedLevel, hasCrowdMap } }: { site: SiteStatus }): ReactNode {
  const levels = useWorld((state) => state.world?.levels) ?? [];
  const pins = levels.map(({ number }) => ({ value: number, label: `Pinned to level ${number}` }));
  return (
    <fieldset className="sites-controls" aria-label="Chosen site">
      <strong className="truncate">{name}</strong>
      Importance
      <NumberInput
        key={name}
        label="Importance"
        min={0}
        max={1}
        step={0.1}
        value={importance}
        onChange={(next) => setImportance(name, next).catch(showError)}
      />
      {!hasCrowdMap && (
        <Select
          label="Pin"
          value={pinnedLevel ?? UNPINNED}
          options={[{ value: UNPINNED, label: 'Not pinned' }, ...pins]}
          onChange={(level) => pinSite(name, level === UNPINNED ? undefined : level).catch(showError)}
        />
      )}
      <Button icon={PlaneLanding} onClick={() => requestVisit(name)}>
        Fly there
      </Button>
    </fieldset>
  );
}
