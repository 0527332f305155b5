import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeLanes, toggleAllSites, useTimeline } from './store';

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
