import { type ReactNode, useRef } from 'react';
import type { TurnDetail } from '../../../../src-main/engine/regions/planning/site/views';
import { useWorld } from '../../../run/store';
import { useSize } from '../../../shell/ui/size';
import { AgentStories } from './agent-stories';
import { AlibiTable } from './alibi-table';
import type { AddedStep } from './story';

/** A table shows who acted at the same time. It is used for at most so many agents and turns, and in a panel so wide. */
const TABLE = { agents: 12, turns: 8, pixels: 460 };

/** Shows what the agents did in a turn and in its alibi, as a table if that can be read and as a list otherwise. */
export function TurnSteps({ detail, added }: { detail: TurnDetail; added: AddedStep[] }): ReactNode {
  const { turn, agents, alibi } = detail;
  const hasErrands = useWorld(({ world }) => world?.levels[turn.level - 1]?.isErrandLevel);
  const frame = useRef<HTMLDivElement>(null);
  const [width] = useSize(frame);
  const fits = agents.length <= TABLE.agents && (alibi?.turns.length ?? 0) <= TABLE.turns && width >= TABLE.pixels;
  const Steps = fits && !hasErrands ? AlibiTable : AgentStories;
  return <div ref={frame}>{width > 0 && <Steps detail={detail} added={added} />}</div>;
}
