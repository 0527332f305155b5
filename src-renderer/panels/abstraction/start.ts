import { useWorkspace } from '../../shell/project/store';
import { forgetChoices, proposing } from './proposals';
import { markRefutations, verifying } from './verdicts';

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.source === before.source) return;
    const isAnother = now.root !== before.root;
    for (const analysis of [proposing, verifying]) analysis.outdate(isAnother);
    if (isAnother) forgetChoices();
    markRefutations();
  });
}
