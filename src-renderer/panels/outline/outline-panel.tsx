import {
  Box,
  Braces,
  ChevronDown,
  ChevronRight,
  CircleDot,
  FileCode,
  Hash,
  List,
  ListTree,
  type LucideIcon,
  Shapes,
  Sigma,
  Zap,
} from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import type { OutlineItem } from '../../../src-main/engine/tools/language/analysis/results';
import { EmptyState } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { revealPlace } from '../../shell/workspace/edits';
import { activeFile, useTabs } from '../../shell/workspace/tabs';
import { useLanguageAnswer } from '../language/client';
import './outline.css';

interface Row {
  key: string;
  item: OutlineItem;
  depth: number;
  /** It is undefined for a row that has no children. */
  isOpen?: boolean;
}

const ICONS: Record<OutlineItem['kind'], [LucideIcon, string]> = {
  definition: [FileCode, '--text-muted'],
  section: [List, '--syntax-section'],
  type: [Shapes, '--syntax-type'],
  predicate: [CircleDot, '--syntax-predicate'],
  function: [Hash, '--syntax-literal'],
  action: [Zap, '--syntax-action'],
  rule: [Sigma, '--syntax-keyword'],
  object: [Box, '--text-muted'],
  key: [Braces, '--syntax-predicate'],
};

/** Sections start closed, so that the actions are in view. `flipped` holds the rows that the user opened or closed. */
function rowsOf(items: OutlineItem[], flipped: ReadonlySet<string>, parent: string, depth: number): Row[] {
  const namesakes = new Map<string, number>();
  return items.flatMap((item) => {
    const count = namesakes.get(item.name) ?? 0;
    namesakes.set(item.name, count + 1);
    const key = `${parent} ${item.name} ${count}`;
    const isOpen = item.children.length > 0 ? (depth === 0) !== flipped.has(key) : undefined;
    return [{ key, item, depth, isOpen }, ...(isOpen ? rowsOf(item.children, flipped, key, depth + 1) : [])];
  });
}

export default function OutlinePanel({ visible }: { visible: boolean }): ReactNode {
  const file = useTabs(activeFile) ?? '';
  const line = useTabs(({ cursor }) => cursor?.line ?? 0);
  const items = useLanguageAnswer('outline', { file }, visible);
  const [flipped, setFlipped] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => rowsOf(items ?? [], flipped, file, 0), [items, flipped, file]);
  const flip = ({ key }: Row): void =>
    setFlipped(new Set(flipped.has(key) ? [...flipped].filter((other) => other !== key) : [...flipped, key]));
  const onRowKey = (event: KeyboardEvent, row: Row): void => {
    if (row.isOpen !== undefined && event.key === (row.isOpen ? 'ArrowLeft' : 'ArrowRight')) flip(row);
  };

  if (items?.length === 0) {
    return (
      <EmptyState icon={ListTree} title="Nothing to outline">
        Open a PDDL file or alibi.json to see its parts here.
      </EmptyState>
    );
  }
  return (
    <RowList
      label="Outline"
      role="tree"
      rows={rows}
      keyOf={({ key }) => key}
      followKey={rows.findLast(({ item: { place } }) => place.line <= line && line <= place.endLine)?.key}
      onActivate={(row) => {
        if (row.isOpen === undefined) void revealPlace(row.item.selection);
        else flip(row);
      }}
      onRowKey={onRowKey}
      rowProps={({ item, depth, isOpen }) => ({
        className: 'ui-row outline-row',
        title: `${item.name} ${item.detail ?? ''}`,
        'aria-level': depth + 1,
        'aria-expanded': isOpen,
      })}
      render={({ item, depth, isOpen }) => {
        const [Icon, colour] = ICONS[item.kind];
        return (
          <>
            <span className="outline-twisty" style={{ marginLeft: depth * 10 }}>
              {isOpen !== undefined && (isOpen ? <ChevronDown size={13} /> : <ChevronRight size={13} />)}
            </span>
            <Icon size={13} color={`var(${colour})`} />
            <span className="outline-name truncate">{item.name}</span>
            <span className="muted truncate">{item.detail}</span>
          </>
        );
      }}
    />
  );
}
