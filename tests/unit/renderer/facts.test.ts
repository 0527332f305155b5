import { expect, test } from 'vitest';
import { remarkOn, withPending } from '../../../src-renderer/panels/facts/rows';

test('a fact "can change", unless a proposed turn is about to change it', () => {
  const facts = ['(awake ann)', '(awake bob)'].map((text) => ({
    text,
    name: 'awake',
    terms: [],
    kind: 'changing' as const,
  }));
  const rows = withPending(facts, [{ kind: 'removed', text: '(awake bob)' }], '');
  expect(rows.map(remarkOn)).toEqual(['pending: false', 'can change']);
});
