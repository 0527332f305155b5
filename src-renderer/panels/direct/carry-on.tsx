/** An edit starts the run again. This lets the designer go on with the run that it interrupted instead. */
import { StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { worldTimeText } from '../../run/clock';
import { inTurn } from '../../run/queue';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { Dialog, showDialog } from '../../shell/ui/dialog';
import { Button } from '../../shell/ui/kit';
import { toast } from '../../shell/ui/toast';
import { asSentence } from '../../shell/ui/wording';

/** While the project has errors, what is on show is not what the designer has written. */
export function canCarryOn(): boolean {
  const { run, fault } = useWorld.getState();
  return run?.interruptedAt !== undefined && fault === undefined;
}

export function carryOn(): Promise<void> {
  return inTurn(async (options) => {
    const time = worldTimeText(useWorld.getState().run?.interruptedAt ?? 0);
    const notes = await call('world.carryOn', {}, options);
    const action = notes.length > 0 ? { label: 'What changed', run: () => void showNotes(notes) } : undefined;
    toast(`The run goes on from ${time} under the edit.`, { tone: 'success', action });
  });
}

function showNotes(notes: string[]): Promise<unknown> {
  return showDialog((close) => (
    <Dialog
      title="What the edit changed"
      onClose={close}
      actions={
        <Button variant="primary" data-autofocus onClick={() => close()}>
          Close
        </Button>
      }
    >
      <div className="direct-notes selectable">
        {notes.map((note) => (
          <p key={note}>{asSentence(note)}</p>
        ))}
      </div>
    </Dialog>
  ));
}

export function CarryOnOffer(): ReactNode {
  const time = useWorld(({ run }) => (canCarryOn() ? run?.interruptedAt : undefined));
  return (
    time !== undefined && (
      <button
        type="button"
        className="status-item direct-offer"
        title="The edit started the run again. Go on with the earlier run instead, under the edited project."
        onClick={carryOn}
      >
        <StepForward size={13} aria-hidden /> Carry on from {worldTimeText(time)}
      </button>
    )
  );
}
