import { ChevronDown, ChevronRight, ChevronsDownUp, ChevronsUpDown, Gamepad2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Lane } from '../../../../src-main/engine/studio/sites/timeline-views';
import { chooseSite } from '../../../panels/sites/store';
import { LaneName } from '../../../panels/timeline/lane-list';
import { selectWithCard } from '../../../run/card';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { LevelBadge } from '../../../shell/ui/kit';
import { changeLanes, setSiteOpen, toggleAllSites, useTimeline } from './layout/store';

/** The name of a site, with the button that opens and closes its lanes. */
export function SiteHeading({ lane, isChosen }: { lane: Lane & { agent?: undefined }; isChosen: boolean }): ReactNode {
  const { site, isOpen, agents, level } = lane;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div className="timeline-site" data-chosen={isChosen}>
      <button
        type="button"
        tabIndex={-1}
        aria-label={`Lanes of ${site}`}
        aria-expanded={isOpen}
        onClick={() => setSiteOpen(site, !isOpen)}
      >
        <Chevron size={13} />
      </button>
      <button
        type="button"
        tabIndex={-1}
        className="truncate"
        title={`Show ${site}, with ${counted(agents, 'lane')}`}
        onClick={() => chooseSite(site)}
      >
        {site}
      </button>
      <LevelBadge level={level} />
    </div>
  );
}

interface AgentProps {
  name: string;
  /** The agent's site, if that is not the chosen one. */
  site?: string;
  /** Whether an answer to the question about the past names the agent. */
  isInAnswer: boolean;
}

export function AgentName({ name, site, isInAnswer }: AgentProps): ReactNode {
  const isSelected = useWorld((state) => !site && state.selectedObject === name);
  const isControlled = useWorld((state) => state.world?.controlled.includes(name));
  const isAbsent = useWorld(({ status }) => {
    const traveller = status?.allSites?.travellers.find((each) => each.name === name);
    return site ? traveller && (traveller.site !== site || traveller.way !== undefined) : status?.absent.includes(name);
  });
  const level = useWorld(({ status, world }) => {
    if (site || isAbsent || !status?.inFocus) return undefined;
    return status.inFocus.includes(name) ? world?.levels.length : status.level;
  });
  const select = async (): Promise<void> => {
    if (site) await chooseSite(site);
    selectWithCard(isSelected ? undefined : name);
  };
  return (
    <LaneName
      tabIndex={-1}
      title={[name, isControlled && 'acts only when told to', isAbsent && 'is not in the world']
        .filter(Boolean)
        .join(' ')}
      aria-label={name}
      isAbsent={isAbsent}
      data-agent-level={level}
      data-answers={!site && isInAnswer}
      isSelected={isSelected}
      onClick={select}
    >
      {level && <LevelBadge level={level} />}
      {name}
      {isControlled && <Gamepad2 size={12} />}
    </LaneName>
  );
}

/** Narrows the lanes by name, and opens or closes all sites. */
export function LaneFilter({ hasSites }: { hasSites: boolean }): ReactNode {
  const { filter, areAllOpen } = useTimeline((state) => state.lanes);
  const label = areAllOpen ? 'Close the other sites' : 'Open all sites';
  return (
    <>
      <input
        type="search"
        className="timeline-search"
        aria-label="Filter the lanes"
        placeholder="Filter lanes"
        spellCheck={false}
        value={filter}
        onChange={({ target }) => changeLanes({ filter: target.value })}
        onKeyDown={(event) => event.ctrlKey || event.metaKey || /^F\d/.test(event.key) || event.stopPropagation()}
      />
      {hasSites && (
        <button type="button" className="timeline-open-all" title={label} aria-label={label} onClick={toggleAllSites}>
          {areAllOpen ? <ChevronsDownUp size={13} /> : <ChevronsUpDown size={13} />}
        </button>
      )}
    </>
  );
}
