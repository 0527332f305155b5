import { CircleDot, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { worldTimeText } from '../../run/clock';
import { useRepertoire } from '../../run/repertoire';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { useAttempts } from '../../shell/ui/attempt';
import { Button, EmptyState } from '../../shell/ui/kit';
import { startTape, stopTape } from './tape';

export function ObserverPage(): ReactNode {
  const tape = useWorld((state) => state.status?.tape);
  const path = useRepertoire()?.path ?? [];
  const { attempt, refusal } = useAttempts();
  const last = path.at(-1);
  const stop = (
    <Button icon={Square} variant="primary" onClick={() => attempt(stopTape())}>
      {tape === 'recording' ? 'Stop and store' : 'Stop the replay'}
    </Button>
  );
  if (tape === 'recording') {
    const discard = <Button onClick={() => attempt(stopTape(false))}>Discard</Button>;
    return (
      <>
        {refusal}
        <EmptyState
          title="Recording the observer's path"
          action={
            <>
              {stop}
              {discard}
            </>
          }
        >
          Move the observer in the preview while the world plays. It is read once a turn.
        </EmptyState>
      </>
    );
  }
  if (tape === 'replaying') {
    return (
      <EmptyState title="Replaying the observer's path" action={stop}>
        The world takes the stored readings, so the run is the same on any machine.
      </EmptyState>
    );
  }
  const actions = (
    <>
      <Button icon={CircleDot} onClick={() => startTape('recording')}>
        Record a path
      </Button>
      <Button icon={Play} disabled={!last} onClick={() => startTape('replaying')}>
        Replay it
      </Button>
    </>
  );
  return (
    <EmptyState
      title={
        last
          ? `The observer's path has ${counted(path.length, 'point')}, up to ${worldTimeText(last.time)}`
          : 'The observer has no stored path'
      }
      action={actions}
    >
      Both start a new branch from the beginning. The path is kept in alibi.json, and Compare follows it.
    </EmptyState>
  );
}
