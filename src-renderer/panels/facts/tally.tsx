import type { ReactNode } from 'react';
import { useWorld } from '../../run/store';
import { clockText, counted } from '../../run/wording';
import { LevelBadge } from '../../shell/ui/kit';

export function Tally({
  level,
  shown,
  total,
  noun,
}: {
  level: number;
  shown: number;
  total: number;
  noun: string;
}): ReactNode {
  const when = useWorld(({ moment, time }) => (moment === 'now' ? 'now' : `at ${clockText(time, 1)}`));
  return (
    <p className="facts-tally">
      <LevelBadge level={level} /> {counted(total, noun)} {when}
      {shown < total && `; the first ${shown.toLocaleString('en')} are shown, so search to narrow them`}
    </p>
  );
}
