/** The first steps' measurement of what a cheap level saves. The rovers are too small to show any, so it runs a town. */
import { type ReactNode, useEffect, useState } from 'react';
import { call, isStopped } from '../../shell/bridge/call';
import { errorText } from '../../shell/ui/toast';
import { figureText, percent } from '../../shell/ui/wording';

const EXAMPLE = 'examples/colony';
const DAY_SECONDS = 86_400;

async function measure(signal: AbortSignal): Promise<string> {
  const source = await call('welcome.source', { id: EXAMPLE });
  const run = (watch: number) => call('profile.run', { source, seconds: DAY_SECONDS, watch }, { signal });
  const unseen = await run(1);
  const watched = await run(unseen.levelCount);
  const saving = 1 - unseen.milliseconds / watched.milliseconds;
  const costs = `takes ${figureText(watched.milliseconds)} ms in full detail and ${figureText(unseen.milliseconds)} ms unseen`;
  return `Measured here just now: a day of the Colony example ${costs}, which saves ${saving > 0 ? percent(saving) : 'nothing'}.`;
}

export function MeasuredSaving(): ReactNode {
  const [text, setText] = useState('Measuring what that saves in the Colony example…');
  useEffect(() => {
    const closed = new AbortController();
    measure(closed.signal).then(
      setText,
      (error) => isStopped(error) || setText(`The saving could not be measured: ${errorText(error)}`),
    );
    return () => closed.abort();
  }, []);
  return <span className="first-steps-saving">{text}</span>;
}
