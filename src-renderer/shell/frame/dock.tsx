import 'dockview-react/dist/styles/dockview.css';
import './dock.css';
import {
  DockviewReact,
  type DockviewReadyEvent,
  type DockviewTheme,
  type IDockviewHeaderActionsProps,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
} from 'dockview-react';
import { CircleHelp, Maximize2, TriangleAlert, X } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { Button, EmptyState, IconButton, Spinner } from '../ui/kit';
import { errorText } from '../ui/toast';
import { showHelpFor } from './help';
import { adoptDock, focusContent, GAP, toggleMaximized } from './layout';
import { type Panel, panelNamed } from './panels';

const THEME: DockviewTheme = { name: 'studio', className: 'dock-theme', gap: GAP };
const COMPONENTS = { panel: PanelBody };

export function Dock(): ReactNode {
  const release = useRef<() => void>(undefined);
  useEffect(() => () => release.current?.(), []);
  const onReady = ({ api }: DockviewReadyEvent): void => {
    release.current = adoptDock(api);
  };
  return (
    <DockviewReact
      theme={THEME}
      components={COMPONENTS}
      defaultTabComponent={Tab}
      rightHeaderActionsComponent={GroupActions}
      disableFloatingGroups
      onReady={onReady}
    />
  );
}

function PanelBody({ api }: IDockviewPanelProps): ReactNode {
  const [panel] = useState(() => panelNamed(api.id) as Panel);
  const visible = useSyncExternalStore(
    (onChange) => {
      const listening = api.onDidVisibilityChange(onChange);
      return () => listening.dispose();
    },
    () => api.isVisible,
  );
  const [Content] = useState(() => lazy(panel.load));
  const [wasSeen, setWasSeen] = useState(false);
  if (visible && !wasSeen) setWasSeen(true);
  return (
    <div className="panel-body" data-panel={panel.id} tabIndex={-1}>
      <ErrorBoundary FallbackComponent={Broken}>
        <Suspense fallback={<Loading />}>
          {wasSeen && <Content visible={visible} />}
          {wasSeen && <FocusOnLoad />}
        </Suspense>
      </ErrorBoundary>
    </div>
  );
}

function Loading(): ReactNode {
  return (
    <div className="panel-loading">
      <Spinner /> Loading…
    </div>
  );
}

/** A panel that was given the focus while it loaded passes it on. */
function FocusOnLoad(): ReactNode {
  useEffect(() => {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused.dataset.panel) focusContent(focused);
  }, []);
  return null;
}

function Broken({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This panel has failed"
      action={<Button onClick={resetErrorBoundary}>Try Again</Button>}
    >
      <span className="selectable">{errorText(error)}</span>
    </EmptyState>
  );
}

function Tab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const [{ icon: Icon, title, area, id }] = useState(() => panelNamed(api.id) as Panel);
  return (
    <div className="dock-tab" data-tab={id} data-area={area} title={title}>
      <Icon size={14} />
      <span>{title}</span>
    </div>
  );
}

function GroupActions({ activePanel }: IDockviewHeaderActionsProps): ReactNode {
  if (!activePanel) return null;
  const maximize = (): void => {
    activePanel.api.setActive();
    toggleMaximized();
  };
  return (
    <div className="dock-actions">
      <IconButton icon={CircleHelp} label="Help for this panel" onClick={() => showHelpFor(activePanel.id)} />
      <IconButton
        className="dock-maximise"
        icon={Maximize2}
        label={`Maximise or restore ${activePanel.title}`}
        onClick={maximize}
      />
      {activePanel.id !== 'editor' && (
        <IconButton icon={X} label={`Close ${activePanel.title}`} onClick={() => activePanel.api.close()} />
      )}
    </div>
  );
}
