import './direct.css';
import { Clapperboard } from 'lucide-react';
import type { ReactNode } from 'react';
import { useControl } from '../../run/control';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { Toolbar } from '../../shell/ui/kit';
import { Segments } from '../../shell/ui/segments';
import { ActPage } from './act-page';
import { BranchesPage } from './branches-page';
import { ChangePage } from './change-page';
import { GamePage } from './game-page';
import { GoalsPage } from './goals-page';
import { ObserverPage } from './observer-page';
import { PausePage } from './pause-page';
import { useDirect } from './store';

export default function DirectPanel({ visible }: PanelProps): ReactNode {
  const world = useWorld((state) => state.world);
  const watches = useWorld((state) => state.status?.watches.length);
  const control = useControl();
  const branches = useWorld((state) => state.branches.length);
  const page = useDirect((state) => state.page);
  if (!world) return <NoWorld icon={Clapperboard} />;
  return (
    <>
      <Toolbar label="Directing">
        <Segments
          label="What to direct"
          value={page}
          onChange={(next) => useDirect.setState({ page: next })}
          options={[
            { value: 'act', label: 'Act' },
            { value: 'change', label: 'Change the world' },
            { value: 'goals', label: 'Goals' },
            { value: 'game', label: 'Game', count: control?.pendingCount },
            { value: 'pause', label: 'Pause when', count: watches },
            { value: 'branches', label: 'Branches', count: branches > 1 ? branches : 0 },
            { value: 'observer', label: 'Path' },
          ]}
        />
      </Toolbar>
      {page === 'act' && visible && <ActPage world={world} />}
      {page === 'change' && <ChangePage world={world} />}
      {page === 'goals' && control && <GoalsPage world={world} control={control} />}
      {page === 'game' && control && <GamePage world={world} control={control} />}
      {page === 'pause' && <PausePage />}
      {page === 'branches' && <BranchesPage />}
      {page === 'observer' && <ObserverPage />}
    </>
  );
}
