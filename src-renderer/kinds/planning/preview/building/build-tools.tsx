import './building.css';
import { type LucideIcon, MapPinPlus, MousePointer2, Package, Spline, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { IconButton } from '../../../../shell/ui/kit';
import { chooseTool, type Tool, useBuilding } from './store';

const TOOLS: { tool?: Tool; label: string; icon: LucideIcon; prompt?: string }[] = [
  { label: 'Select and move', icon: MousePointer2 },
  { tool: 'place', label: 'Add places', icon: MapPinPlus, prompt: 'Click the ground to add a place.' },
  { tool: 'join', label: 'Join places', icon: Spline, prompt: 'Click two places to join or part them.' },
  { tool: 'agent', label: 'Add agents', icon: UserPlus, prompt: 'Click a place to add an agent.' },
  { tool: 'thing', label: 'Add things', icon: Package, prompt: 'Click a place to add a thing.' },
];

/** The tools that build the site, with a line that says what the chosen one does. */
export function BuildTools({ isEmpty }: { isEmpty: boolean }): ReactNode {
  const tool = useBuilding((state) => state.tool);
  const joinFrom = useBuilding((state) => state.joinFrom);
  const prompt = joinFrom ? `Click the place to join ${joinFrom} to.` : TOOLS.find((it) => it.tool === tool)?.prompt;
  return (
    <>
      <div
        className="build-tools"
        role="toolbar"
        aria-label="Build"
        data-inset
        onKeyDown={({ key }) => key === 'Escape' && chooseTool(undefined)}
      >
        {TOOLS.map((each) => (
          <IconButton
            key={each.label}
            icon={each.icon}
            label={each.label}
            pressed={each.tool === tool}
            onClick={() => chooseTool(each.tool)}
          />
        ))}
      </div>
      {(prompt || isEmpty) && (
        <p className="build-prompt" role="status" data-inset>
          {prompt ? `${prompt} Esc ends.` : 'The site is empty. Add places with the tools at the left.'}
        </p>
      )}
      <PullLine />
    </>
  );
}

function PullLine(): ReactNode {
  const pull = useBuilding((state) => state.pull);
  if (!pull) return null;
  const { from, to, text, target } = pull;
  return createPortal(
    <div className="build-pull" data-lands={target !== undefined}>
      <svg aria-hidden="true">
        <line x1={from[0]} y1={from[1]} x2={to[0]} y2={to[1]} />
        <circle cx={to[0]} cy={to[1]} r={5} />
      </svg>
      <span style={{ left: to[0], top: to[1] - 34, translate: `${(-100 * to[0]) / innerWidth}%` }}>{text}</span>
    </div>,
    document.body,
  );
}
