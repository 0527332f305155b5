import { type ReactNode, useMemo } from 'react';
import { useWorld } from '../../../run/store';
import { Select } from '../../../shell/ui/inputs';
import { agentsAt, EVERYBODY, SOMEBODY } from '../model/acting';

interface AgentSelectProps {
  level: number;
  /** Without one, everybody acts. */
  agent: string | undefined;
  onChange(choice: string): void;
}

export function AgentSelect({ level, agent = EVERYBODY, onChange }: AgentSelectProps): ReactNode {
  const world = useWorld((state) => state.world);
  const options = useMemo(() => {
    const agents = agentsAt({ world }, level);
    const names = agent === EVERYBODY || agents.includes(agent) ? agents : [agent, ...agents];
    return [
      { value: EVERYBODY, label: 'Everybody' },
      ...names.map((value) => ({ value, label: value === SOMEBODY ? 'One agent' : `Only ${value}` })),
    ];
  }, [world, level, agent]);
  return (
    <Select<string> label="Who acts" className="graph-agent" value={agent} options={options} onChange={onChange} />
  );
}
