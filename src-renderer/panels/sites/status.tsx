import { MapPinned, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { focusPanel } from '../../shell/frame/layout';
import type { StatusItem } from '../../shell/frame/status-bar';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { levelCss } from '../../shell/theme/theme';
import { Spinner } from '../../shell/ui/kit';
import { useSites } from './store';

function Census(): ReactNode {
  const allSites = useWorld((state) => state.status?.allSites);
  const levels = useWorld((state) => state.world?.levels);
  const isPreparing = useSites((state) => state.isPreparing);
  if (!allSites || !levels) return null;
  const troubled = allSites.sites.filter(({ name, failure }) => failure && name !== allSites.chosen);
  const open = (): void => focusPanel('sites');
  return (
    <>
      <button type="button" className="status-item" data-testid="sites" title="The sites at each level" onClick={open}>
        <MapPinned size={13} aria-hidden />
        {levels.map(({ number }) => {
          const count = allSites.sites.filter(({ level }) => level === number).length;
          return (
            count > 0 && (
              <span key={number} style={{ color: levelCss(number) }}>
                {count} at L{number}{' '}
              </span>
            )
          );
        })}
      </button>
      {isPreparing && (
        <span className="status-item" title="The observer nears a site, whose alibis are looked for ahead of need">
          <Spinner /> Preparing alibis
        </span>
      )}
      {troubled.length > 0 && (
        <button type="button" className="status-item" title={troubled[0].failure} onClick={open}>
          <TriangleAlert size={13} color="var(--warning)" aria-hidden /> No alibi at{' '}
          {troubled.length > 1 ? counted(troubled.length, 'site') : troubled[0].name}
        </button>
      )}
    </>
  );
}

export default onlyFor<StatusItem>(PLANNING, [{ id: 'sites.census', side: 'left', order: 110, component: Census }]);
