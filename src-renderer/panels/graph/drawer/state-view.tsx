import { CornerDownRight, History, List, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StateDetail } from '../../../../src-main/engine/tools/graph/explorer/views';
import { selectTurn } from '../../../run/playback';
import { counted } from '../../../run/wording';
import { Button, IconButton } from '../../../shell/ui/kit';
import { jumpToState, showPath, toggleDrawer } from '../model/exploring';
import { useGraph } from '../model/store';

const MOST_LINES = 500;
const ROLE_NOTES = { start: 'start', goal: 'goal', 'dead-end': 'dead end', frontier: '', inner: '' };

export function captionOf({ state, depth, role }: StateDetail): string {
  const place = depth < 0 ? `${counted(-depth, 'step')} before the start` : `depth ${depth}`;
  return [`State ${state.toLocaleString('en-US')}`, depth !== 0 && place, ROLE_NOTES[role]].filter(Boolean).join(' · ');
}

/** Shows the buttons that act on the selected state. */
export function SelectionBar({ selection }: { selection: StateDetail }): ReactNode {
  const { state, turnId } = selection;
  const isOpen = useGraph(({ drawer }) => drawer === 'state');
  return (
    <div className="graph-selection" role="toolbar" aria-label="Selected state">
      <span className="truncate" title={captionOf(selection)}>
        {captionOf(selection)}
      </span>
      <IconButton icon={List} label="Facts" pressed={isOpen} onClick={() => toggleDrawer('state')} />
      <IconButton icon={Route} label="Shortest path" onClick={() => void showPath(state)} />
      {turnId !== undefined && (
        <IconButton icon={History} label="Select its turn" onClick={() => void selectTurn(turnId)} />
      )}
      <Button
        icon={CornerDownRight}
        title="Continue the simulation from this state"
        onClick={() => void jumpToState(state)}
      >
        Jump Here
      </Button>
    </div>
  );
}

export function StateView({ selection }: { selection: StateDetail | undefined }): ReactNode {
  if (!selection) return <p className="muted">Click a state to see its facts.</p>;
  const { path, changes, facts } = selection;
  return (
    <>
      {path && !Array.isArray(path) && <p className="ui-fault">{path.fault}</p>}
      {Array.isArray(path) && <Lines title={`Shortest path: ${counted(path.length, 'step')}`} lines={path} />}
      {changes.length > 0 && <Lines title="Difference from its parent" lines={changes} />}
      <Lines title="Its facts, without the static ones" lines={facts} />
    </>
  );
}

function Lines({ title, lines }: { title: string; lines: string[] }): ReactNode {
  const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
  return (
    <section>
      <h3>{title}</h3>
      <pre className="mono selectable">{[...lines.slice(0, MOST_LINES), ...rest].join('\n')}</pre>
    </section>
  );
}
