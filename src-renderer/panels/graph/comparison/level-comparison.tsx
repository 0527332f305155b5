import { type ReactNode, useMemo, useState } from 'react';
import { useWorld } from '../../../run/store';
import { LevelSelect } from '../dialogs/level-select';
import { useGraph } from '../model/store';
import { type ComparedSides, ComparisonDialog } from './comparison-dialog';

/** Compares two of the project's levels. At first these are the level on show and the next finer one. */
export function LevelComparison({ close }: { close(): void }): ReactNode {
  const [levels] = useState(useWorld.getState().world?.levels ?? []);
  const [after, setAfter] = useState(Math.max(1, Math.min(useGraph.getState().view?.level ?? 1, levels.length - 1)));
  const [before, setBefore] = useState(Math.min(after + 1, levels.length));
  const sides = useMemo((): ComparedSides => {
    const sideOf = (level: number) => ({ file: levels[level - 1].domainFile });
    return [sideOf(before), sideOf(after)];
  }, [levels, before, after]);
  return (
    <ComparisonDialog title="Compare the graphs of two levels" sides={sides} close={close}>
      <LevelSelect label="Before" value={before} onChange={setBefore} />
      <LevelSelect label="After" value={after} onChange={setAfter} />
    </ComparisonDialog>
  );
}
