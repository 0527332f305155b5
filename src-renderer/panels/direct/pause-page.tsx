import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { WatchView } from '../../../src-main/engine/studio/sites/views';
import { unwatch, watch } from '../../run/directing';
import { useWorld } from '../../run/store';
import { useAttempts } from '../../shell/ui/attempt';
import { TextInput } from '../../shell/ui/inputs';
import { Button, EmptyState, IconButton, Spacer } from '../../shell/ui/kit';

export function PausePage(): ReactNode {
  const watches = useWorld((state) => state.status?.watches) ?? [];
  const [text, setText] = useState('');
  const { attempt, refusal } = useAttempts();
  return (
    <div className="direct-page">
      <form
        className="direct-row"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(watch(text)).then((isAdded) => isAdded && setText(''));
        }}
      >
        <TextInput
          label="Condition to pause on"
          className="mono"
          placeholder="(a PDDL condition)"
          data-autofocus
          value={text}
          onChange={setText}
        />
        <Button type="submit" icon={Plus} disabled={!text.trim()}>
          Add
        </Button>
      </form>
      {refusal}
      {watches.length === 0 ? (
        <EmptyState title="Nothing pauses the world yet">
          Add a condition, then press Play. The world stops on the turn that makes it true.
        </EmptyState>
      ) : (
        <ul className="direct-list" aria-label="Conditions to pause on">
          {watches.map((each) => (
            <li key={each.text}>
              <code className="truncate selectable" title={each.text}>
                {each.text}
              </code>
              <Spacer />
              <Truth watched={each} />
              <IconButton icon={X} label={`Remove ${each.text}`} onClick={() => attempt(unwatch(each.text))} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Truth({ watched: { holds, levels, fault } }: { watched: WatchView }): ReactNode {
  const level = useWorld((state) => state.status?.level);
  if (holds !== undefined)
    return <small className={holds ? 'direct-true' : 'muted'}>{holds ? 'true now' : 'false now'}</small>;
  const reason = levels.length > 0 ? `level ${level} cannot state this; level ${levels.join(' or ')} can` : fault;
  return (
    <small className="direct-unknown truncate" title={reason}>
      {reason}
    </small>
  );
}
