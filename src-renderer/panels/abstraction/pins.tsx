import { Pin } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { AbstractionBase } from '../../../src-main/contract/abstraction';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { togglePin, useChoices } from './proposals';

/** Lists the names in the coarsest level, so that the designer can mark those that every derived level must keep. */
export function Pins({ visible }: { visible: boolean }): ReactNode {
  const source = useWorkspace((state) => state.source);
  const pins = useChoices((state) => state.pins);
  const [base, setBase] = useState<AbstractionBase>();
  useEffect(() => {
    if (!source || !visible) return;
    const outdated = new AbortController();
    // While the project has errors the last names stay, and the Problems panel reports the errors.
    call('abstraction.base', { source }, { signal: outdated.signal }).then(setBase, () => {});
    return () => outdated.abort();
  }, [source, visible]);
  if (!base?.names.length) return null;
  return (
    <fieldset className="pins">
      <legend>Pin what no level derived from {base.file} may leave out</legend>
      {base.names.map(({ name, isInGoal }) => (
        <button
          key={name}
          type="button"
          className="pin"
          aria-pressed={isInGoal || pins.includes(name)}
          disabled={isInGoal}
          title={isInGoal ? 'The goal names it, so it is always kept' : undefined}
          onClick={() => togglePin(name)}
        >
          {(isInGoal || pins.includes(name)) && <Pin size={11} />}
          {name}
        </button>
      ))}
    </fieldset>
  );
}
