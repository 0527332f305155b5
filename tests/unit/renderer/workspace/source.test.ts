import { expect, test } from 'vitest';
import { overlaySource } from '../../../../src-renderer/shell/project/source';

test('the source is a new object only when a text that the engine sees has changed', () => {
  const first = overlaySource({ files: { 'a.pddl': 'disk' } }, [['a.pddl', 'typed']]);
  expect(first).toEqual({ files: { 'a.pddl': 'typed' } });
  expect(overlaySource({ files: { 'a.pddl': 'typed' } }, [['notes.txt', 'x']], first)).toBe(first);
  expect(overlaySource({ files: { 'a.pddl': 'disk' } }, [], first)).toEqual({ files: { 'a.pddl': 'disk' } });
  expect(overlaySource({ files: { 'a.pddl': 'typed', 'b.pddl': '' } }, [], first)).not.toBe(first);
});
