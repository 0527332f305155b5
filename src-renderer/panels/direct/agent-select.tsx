import type { ReactNode } from 'react';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { useWorld } from '../../run/store';
import { Select } from '../../shell/ui/inputs';

/** The agents that are at the chosen site. */
export function usePresentAgents(world: WorldView): string[] {
  const absent = new Set(useWorld((state) => state.status?.absent));
  return (world.levels.at(-1)?.agents ?? []).filter((name) => !absent.has(name));
}

interface AgentSelectProps {
  label: string;
  /** The words for choosing nobody, whose value is the empty text. */
  nobody: string;
  agents: readonly string[];
  value: string;
  onChange(agent: string): void;
}

export function AgentSelect({ nobody, agents, ...rest }: AgentSelectProps): ReactNode {
  const options = [{ value: '', label: nobody }, ...agents.map((value) => ({ value, label: value }))];
  return <Select<string> options={options} {...rest} />;
}
