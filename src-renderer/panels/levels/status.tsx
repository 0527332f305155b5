import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StatusItem } from '../../shell/frame/status-bar';
import { onlyFor, SPATIAL } from '../../shell/project/kinds';
import { useWorkspace } from '../../shell/project/store';
import { showError } from '../../shell/ui/toast';
import { openProject } from '../../shell/workspace/project';
import { useOuterProject } from './inner-maps';

/** Leads back to the planning project whose map is being edited. */
function WayBack(): ReactNode {
  const outer = useOuterProject((state) => state.outer);
  const root = useWorkspace((state) => state.root);
  if (!outer || outer.inner !== root) return null;
  return (
    <button
      type="button"
      className="status-item"
      style={{ color: 'var(--accent)' }}
      onClick={() => openProject(outer.root).catch(showError)}
    >
      <ArrowLeft size={13} aria-hidden /> Back to {outer.name}
    </button>
  );
}

export default onlyFor<StatusItem>(SPATIAL, [{ id: 'levels.wayBack', side: 'left', order: 0, component: WayBack }]);
