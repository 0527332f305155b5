import { ChevronLeft, ChevronRight, FoldHorizontal, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GraphView, PatternRow } from '../../../../src-main/engine/tools/graph/explorer/views';
import { counted } from '../../../run/wording';
import { Button, IconButton } from '../../../shell/ui/kit';
import { showError } from '../../../shell/ui/toast';
import { askToAddMacro } from '../comparison/opening';
import { collapsePattern, highlightPattern } from '../model/exploring';
import { useGraph } from '../model/store';

const MOST_ROWS = 300;
const SHAPE_HINTS = {
  diamond: 'Two two-step paths through different states to the same one.',
  region: 'States with one way in and one way out.',
  chain: 'Steps in a row with no choice between them.',
  clique: 'States that all lead to each other in one step.',
};

export function PatternsView({ rows, view }: { rows: PatternRow[]; view: GraphView }): ReactNode {
  if (rows.length === 0) {
    return <p className="muted">This graph has no diamonds, regions, chains or cliques. Generate a deeper one.</p>;
  }
  return (
    <ul className="graph-patterns">
      {rows.slice(0, MOST_ROWS).map((row, group) => (
        <PatternItem key={[row.shape, ...row.actions].join(' ')} row={row} group={group} view={view} />
      ))}
      {rows.length > MOST_ROWS && <li className="muted">And {counted(rows.length - MOST_ROWS, 'more kind')}.</li>}
    </ul>
  );
}

function PatternItem({ row, group, view }: { row: PatternRow; group: number; view: GraphView }): ReactNode {
  const { shape, actions, count, kept, macros } = row;
  const instance = useGraph((state) => state.instance);
  const isHighlighted = view.highlighted === group;
  const isCollapsed = view.collapsed.includes(group);
  // Stepping goes round a cycle: all instances together, which is position `kept`, and then each one alone.
  const visit = (step: number): void => {
    const next = ((instance ?? kept) + step + kept + 1) % (kept + 1);
    void highlightPattern(group, next === kept ? undefined : next);
  };
  const total = `${kept < count ? 'the first ' : ''}${kept.toLocaleString('en-US')}`;
  return (
    <li>
      <div className="graph-pattern" data-highlighted={isHighlighted}>
        <button
          type="button"
          title={SHAPE_HINTS[shape]}
          aria-pressed={isHighlighted}
          onClick={() => void highlightPattern(isHighlighted ? undefined : group)}
        >
          <strong>{counted(count, shape)}</strong> <span className="muted">{actions.join(' + ')}</span>
        </button>
        <IconButton
          icon={FoldHorizontal}
          label={macros.length > 0 ? `Collapse into ${macros[0].name}` : 'Collapse'}
          pressed={isCollapsed}
          onClick={() => void collapsePattern(group, !isCollapsed)}
        />
      </div>
      {isHighlighted && (
        <>
          <div className="graph-pattern-steps">
            <IconButton icon={ChevronLeft} label={`Previous ${shape}`} onClick={() => visit(-1)} />
            <span className="muted">
              {instance === undefined ? 'Step through them' : `${instance + 1} of ${total}`}
            </span>
            <IconButton icon={ChevronRight} label={`Next ${shape}`} onClick={() => visit(1)} />
          </div>
          {macros.length > 0 && (
            <div className="graph-pattern-macros">
              <Button icon={Plus} onClick={() => askToAddMacro(group, row, view.level).catch(showError)}>
                Add Macro to a Level…
              </Button>
              <pre className="mono selectable">{macros.map(({ text }) => text).join('\n\n')}</pre>
            </div>
          )}
        </>
      )}
    </li>
  );
}
