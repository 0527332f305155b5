import { Eye, Pin, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { focusPanel } from '../shell/frame/layout';
import type { StatusItem } from '../shell/frame/status-bar';
import { PLANNING } from '../shell/project/kinds';
import { LevelBadge } from '../shell/ui/kit';
import { selectTurn } from './playback';
import { useWorld } from './store';
import { counted } from './wording';

function Level(): ReactNode {
  const status = useWorld((state) => state.status);
  const count = useWorld((state) => state.world?.levels.length);
  if (!status) return null;
  return (
    <>
      <span className="status-item" data-testid="level" data-level={status.level}>
        <LevelBadge level={status.level}>
          {status.allSites && `${status.allSites.chosen}: `}Level {status.level} of {count}
        </LevelBadge>
        {status.inFocus && count && (
          <LevelBadge level={count}>
            {counted(status.inFocus.length, 'agent')} at L{count}
          </LevelBadge>
        )}
        {status.pinnedLevel !== undefined && <Pin size={12} aria-label="Held at this level" />}
      </span>
      {status.observation && (
        <span className="status-item" data-testid="observability">
          <Eye size={13} aria-hidden /> Observability {status.observation.observability.toFixed(2)}
        </span>
      )}
    </>
  );
}

function Warning({ title, onClick, children }: { title: string; onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="status-item" title={title} onClick={onClick}>
      <TriangleAlert size={13} color="var(--warning)" aria-hidden /> {children}
    </button>
  );
}

function ProjectFault(): ReactNode {
  const fault = useWorld((state) => state.fault);
  const isRunning = useWorld((state) => state.run !== undefined);
  return (
    fault && (
      <Warning title={fault} onClick={() => focusPanel('problems')}>
        {isRunning ? 'Showing the last good world' : 'The world cannot run'}
      </Warning>
    )
  );
}

function MissingAlibis(): ReactNode {
  const status = useWorld((state) => state.status);
  const failure = status?.failure;
  const inspect = (turnId: number): void => {
    void selectTurn(turnId);
    focusPanel('inspector');
  };
  return (
    <>
      {failure && (
        <Warning title={failure.message} onClick={() => inspect(failure.turnId)}>
          No alibi for turn {failure.turnNumber} of level {failure.level}
        </Warning>
      )}
      {status && status.anchors > 0 && (
        <Warning
          title="Turns that were given a finer state with no story of how"
          onClick={() => focusPanel('timeline')}
        >
          {status.anchors} unexplained
        </Warning>
      )}
    </>
  );
}

export default [
  { id: 'world.level', side: 'left', order: 100, component: Level, kinds: PLANNING },
  { id: 'world.fault', side: 'left', order: 595, component: ProjectFault },
  { id: 'world.alibis', side: 'left', order: 600, component: MissingAlibis, kinds: PLANNING },
] satisfies StatusItem[];
