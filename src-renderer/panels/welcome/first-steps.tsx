/** The strip that leads a newcomer from a world that nobody watches to a first alibi. */
import './first-steps.css';
import { X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { pause, play } from '../../run/playback';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { runCommand } from '../../shell/commands/registry';
import { openingIn } from '../../shell/frame/current-workspace';
import { showPanel } from '../../shell/frame/layout';
import { useWorkspace } from '../../shell/project/store';
import { Button, IconButton } from '../../shell/ui/kit';
import { openPath } from './opening';
import { MeasuredSaving } from './saving';

/** An alibi needs a past to explain. */
const LEAST_TURNS = 3;

interface FirstStepsState {
  /** The folder of the project that the strip is about. */
  root?: string;
  step: 'far' | 'explained';
}

const useFirstSteps = create<FirstStepsState>(() => ({ step: 'far' }));

/** Opens a project whose observer starts far away, plays it, and shows the strip. */
export async function takeFirstSteps(path: string | undefined): Promise<void> {
  const before = useWorkspace.getState().root;
  await openingIn('watch', () => openPath(path));
  const { root } = useWorkspace.getState();
  if (root === before) return;
  useFirstSteps.setState({ root, step: 'far' });
  void play();
}

export function FirstSteps(): ReactNode {
  const root = useWorkspace((state) => state.root);
  return useFirstSteps((state) => state.root === root) && <Strip />;
}

function Strip(): ReactNode {
  const step = useFirstSteps((state) => state.step);
  const turns = useWorld(({ status }) => status?.turnCount ?? 0);
  const hasRisen = useWorld(({ status }) => (status?.level ?? 1) > 1);
  useEffect(() => {
    if (!hasRisen || step === 'explained') return;
    useFirstSteps.setState({ step: 'explained' });
    void pause();
    showPanel('inspector');
  }, [hasRisen, step]);
  return (
    <section className="first-steps" aria-label="First steps">
      <p>
        {step === 'explained' ? (
          <span role="status">
            <strong>That is an alibi, in the panel on the right.</strong> The engine has just worked out the finer steps
            behind what the cheap level said, so you cannot tell that they never ran. A world this small saves little.
          </span>
        ) : (
          <span>
            <strong>Alibi Studio saves computing by simulating in detail only what somebody sees.</strong> You are far
            from these rovers, so they run at the cheapest level: {counted(turns, 'turn')} so far, with no obstacles to
            steer around and no batteries to charge. Come closer, and that past has to add up.
          </span>
        )}
        <MeasuredSaving />
      </p>
      {step === 'explained' ? (
        <>
          <Button onClick={() => runCommand('welcome.show')}>Larger Examples</Button>
          <Button variant="primary" onClick={() => runCommand('help.tutorial')}>
            Build Your Own
          </Button>
        </>
      ) : (
        <Button variant="primary" disabled={turns < LEAST_TURNS} onClick={() => runCommand('preview.flyToSite')}>
          Fly Closer
        </Button>
      )}
      <IconButton icon={X} label="Close the first steps" onClick={() => useFirstSteps.setState({ root: undefined })} />
    </section>
  );
}
