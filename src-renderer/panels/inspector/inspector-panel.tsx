import { ScanSearch, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { IconButton, Toolbar } from '../../shell/ui/kit';
import { Scroller } from '../../shell/ui/scroller';
import type { InspectorKind } from './kind';
import './inspector.css';

export default function InspectorPanel({ visible, kind }: PanelProps & { kind: InspectorKind }): ReactNode {
  const hasWorld = useWorld((state) => state.run !== undefined);
  const { heading, body, key } = kind.useInspected(visible);
  if (!hasWorld) return <NoWorld icon={ScanSearch} />;
  if (!heading) return body;
  return (
    <>
      <Toolbar label={heading.label}>
        {heading.title}
        <span className="inspector-summary muted">{heading.summary}</span>
        {heading.controls}
        {heading.onClear && <IconButton icon={X} label="Clear the selection" onClick={heading.onClear} />}
      </Toolbar>
      <Scroller key={key} label="Details" className="inspector">
        {body}
      </Scroller>
    </>
  );
}
