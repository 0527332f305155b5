import { describe, expect, test } from 'vitest';
import { firstLayout, slotFor } from '../../../../src-renderer/shell/frame/arranging';
import { WORKSPACES } from '../../../../src-renderer/shell/frame/workspaces';

const AREAS = {
  files: 'left',
  editor: 'centre',
  preview: 'right',
  compare: 'right',
  timeline: 'bottom',
  inspector: 'bottom-right',
  novel: 'bottom',
} as const;
const PANELS = Object.entries(AREAS).map(([id, area]) => ({ id, title: id, area }));
const [WRITE, WATCH] = WORKSPACES;

/** Each group's tabs and its area in square pixels. */
function groupsOf(node, across = node.size): { views: string[]; area: number }[] {
  return node.data.flatMap((child) =>
    child.type === 'leaf' ? { views: child.data.views, area: child.size * across } : groupsOf(child),
  );
}

describe.each([
  { width: 1220, height: 690 },
  { width: 1860, height: 1050 },
  { width: 600, height: 400 },
])('in a dock of $width by $height', (size) => {
  test.each(WORKSPACES)('$title fills it, with the editor and with no panel twice', (workspace) => {
    const { grid, panels } = firstLayout(workspace, 'planning', PANELS, size);
    const groups = groupsOf(grid.root);
    expect(groups.filter(({ views, area }) => views.length === 0 || area <= 0)).toEqual([]);
    expect(groups.reduce((sum, { area }) => sum + area, 0)).toBe(size.width * size.height);
    expect(groups.flatMap(({ views }) => views).sort()).toEqual(Object.keys(panels).sort());
    expect(panels).toHaveProperty('editor');
    for (const panel of PANELS) expect(slotFor(workspace.arrangement('planning'), panel), panel.id).toBeDefined();
  });
});

test('a panel that no workspace lists opens in Write, in its area', () => {
  const groupsIn = (workspace) =>
    groupsOf(firstLayout(workspace, 'planning', PANELS, { width: 1220, height: 690 }).grid.root).map(
      ({ views }) => views,
    );
  expect(groupsIn(WRITE)).toEqual([['files'], ['editor'], ['preview'], ['timeline', 'novel'], ['inspector']]);
  expect(groupsIn(WATCH)).toEqual([['preview', 'editor'], ['timeline'], ['inspector']]);
});
