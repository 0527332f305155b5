import { ChartNoAxesColumn, ChevronLeft, ChevronRight, Columns2, Diamond, Download, LocateFixed } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { runCommand } from '../../shell/commands/registry';
import { Select, TextInput } from '../../shell/ui/inputs';
import { Button, IconButton, Toolbar } from '../../shell/ui/kit';
import { showError } from '../../shell/ui/toast';
import { AgentSelect } from './dialogs/agent-select';
import { askToExport } from './dialogs/export-dialog';
import { actingAgent } from './model/acting';
import { findStates, stepThroughMatches, toggleDrawer } from './model/exploring';
import { chooseAgent, follow } from './model/generating';
import { useGraph } from './model/store';

const FOLLOW_DEPTHS = [1, 2, 3, 4, 5, 6].map((value) => ({ value, label: counted(value, 'step') }));

export function GraphToolbar(): ReactNode {
  const following = useGraph((state) => state.following);
  const followDepth = useGraph((state) => state.followDepth ?? Math.max(1, state.view?.depth ?? 1));
  const drawer = useGraph((state) => state.drawer);
  const noGraph = useGraph((state) => state.view === undefined);
  const noWorld = useWorld((state) => state.world === undefined);
  const running = useWorld((state) => state.status?.level ?? 1);
  const level = useGraph((state) => state.view?.level) ?? running;
  const agent = useGraph(({ view, settings }) => (view ? view.agent : actingAgent(settings.agent, level)));
  return (
    <Toolbar label="Graph">
      <IconButton
        icon={LocateFixed}
        label="Follow the world"
        pressed={following}
        disabled={noWorld}
        onClick={() => (following ? useGraph.setState({ following: false }) : follow())}
      />
      {following && (
        <Select<number> label="Steps ahead" value={followDepth} options={FOLLOW_DEPTHS} onChange={follow} />
      )}
      {!noWorld && <AgentSelect level={level} agent={agent} onChange={chooseAgent} />}
      <Button disabled={noWorld} onClick={() => void runCommand('graph.generate')}>
        Generate…
      </Button>
      <FindBox />
      <IconButton
        icon={ChartNoAxesColumn}
        label="Statistics"
        pressed={drawer === 'statistics'}
        disabled={noGraph}
        onClick={() => toggleDrawer('statistics')}
      />
      <IconButton
        icon={Diamond}
        label="Patterns"
        pressed={drawer === 'patterns'}
        disabled={noGraph}
        onClick={() => toggleDrawer('patterns')}
      />
      <IconButton
        icon={Columns2}
        label="Compare two levels…"
        disabled={noWorld}
        onClick={() => void runCommand('graph.compare')}
      />
      <IconButton
        icon={Download}
        label="Export…"
        disabled={noWorld}
        onClick={() => void askToExport().catch(showError)}
      />
    </Toolbar>
  );
}

function FindBox(): ReactNode {
  const condition = useGraph((state) => state.condition);
  const isAskedFor = useGraph((state) => state.isFindAskedFor);
  const matches = useGraph((state) => state.view?.matches);
  const [draft, setDraft] = useState(condition);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!isAskedFor) return;
    input.current?.focus();
    input.current?.select();
    useGraph.setState({ isFindAskedFor: false });
  }, [isAskedFor]);
  const edit = (text: string): void => {
    setDraft(text);
    if (text === '') void findStates('');
  };
  return (
    <div className="graph-find">
      <TextInput
        ref={input}
        label="Find states by a PDDL condition"
        placeholder="Find states by a PDDL condition"
        spellCheck={false}
        value={draft}
        onChange={edit}
        onKeyDown={({ key, shiftKey }) => {
          if (key === 'Escape') edit('');
          if (key !== 'Enter') return;
          void (draft === condition && matches?.count ? stepThroughMatches(shiftKey ? -1 : 1) : findStates(draft));
        }}
      />
      {matches && <output className="muted">{counted(matches.count, 'match', 'matches')}</output>}
      {matches && matches.count > 1 && (
        <>
          <IconButton icon={ChevronLeft} label="Previous match" onClick={() => void stepThroughMatches(-1)} />
          <IconButton icon={ChevronRight} label="Next match" onClick={() => void stepThroughMatches(1)} />
        </>
      )}
    </div>
  );
}
