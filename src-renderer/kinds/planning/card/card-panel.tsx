import './card.css';
import { Ellipsis, IdCard, LocateFixed, Scan } from 'lucide-react';
import type { ReactNode } from 'react';
import { showView, useCamera } from '../../../run/camera';
import { NoWorld } from '../../../run/no-world';
import { useWorld } from '../../../run/store';
import { pick } from '../../../shell/commands/picker';
import type { PanelProps } from '../../../shell/frame/panels';
import { below } from '../../../shell/ui/context-menu';
import { Button, EmptyState, IconButton, Spacer, Toolbar } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import { OnTheMap } from '../../city/inspector/on-the-map';
import { showObjectMenu } from '../preview/building/object-menu';
import { isFollowing, watchObject } from '../preview/controls/watching';
import { AgentActivity } from './agent-activity';
import { AgentDay } from './agent-day';
import { ObjectFacts } from './object-facts';

export default function CardPanel({ visible }: PanelProps): ReactNode {
  const objects = useWorld((state) => state.scene?.objects);
  const name = useWorld((state) => state.selectedObject);
  const site = useWorld((state) => state.site);
  const isAgent = useWorld(({ world }) => world?.levels.some(({ agents }) => agents.includes(name ?? '')));
  const follows = useCamera((state) => isFollowing(name ?? '', state));
  if (!objects) return <NoWorld icon={IdCard} />;
  if (!visible) return null;
  const object = objects.find((each) => each.name === name);
  if (!object || name === undefined) {
    return (
      <EmptyState
        icon={IdCard}
        title="Select an agent, a place or a thing"
        action={<Button onClick={findObject}>Find by name</Button>}
      >
        Click one in the preview or the timeline, to read and edit its facts.
      </EmptyState>
    );
  }
  const { kind, role, color } = object;
  return (
    <>
      <Toolbar label="Card">
        <span className="card-swatch" style={{ background: color }} />
        <button type="button" className="card-name truncate" title="Find another by name" onClick={findObject}>
          {name}
        </button>
        <span className="muted truncate">{kind}</span>
        <Spacer />
        {role !== 'value' && <IconButton icon={Scan} label="Frame it" onClick={() => watchObject(name, false)} />}
        {(role === 'agent' || role === 'thing') && (
          <IconButton
            icon={LocateFixed}
            label="Follow it"
            pressed={follows}
            onClick={() => (follows ? showView('site') : watchObject(name, true))}
          />
        )}
        <IconButton
          icon={Ellipsis}
          label="More"
          onClick={({ currentTarget }) => showObjectMenu(below(currentTarget), name)}
        />
      </Toolbar>
      <Scroller key={`${site} ${name}`} label={`Card of ${name}`} className="card">
        {isAgent && <OnTheMap name={name} />}
        <div data-agent={isAgent}>
          {isAgent && <AgentActivity name={name} />}
          <ObjectFacts name={name} type={kind} />
          {isAgent && <AgentDay name={name} />}
        </div>
      </Scroller>
    </>
  );
}

async function findObject(): Promise<void> {
  const { scene, selectObject } = useWorld.getState();
  const choices = scene?.objects.map(({ name, kind }) => ({ id: name, title: name, detail: kind })) ?? [];
  const name = await pick('Find an agent, a place or a thing', choices);
  if (name !== undefined) selectObject(name);
}
