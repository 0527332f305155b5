import { expect, test } from 'vitest';
import { notableAgents } from '../../../../src-main/engine/regions/planning/inspection/notable-agents';
import { groupWalks, walkText } from '../../../../src-renderer/kinds/planning/inspector/walks';

function lines(...calls: string[]): string[] {
  const items = calls.map((text) => {
    const [name, ...terms] = text.split(' ');
    return { step: { agent: 'ann', call: { name, terms }, text } };
  });
  return groupWalks(items).map((walk) => walkText(walk.map(({ step }) => step)));
}

test('steps that go on from one another fold into one line, which a deed ends', () => {
  expect(lines('go ann a b', 'go ann b c', 'dig ann c', 'dig ann c', 'go ann c d', 'go ann d c')).toEqual([
    'go a → b → c',
    'dig c',
    'dig c',
    'go c → d → c',
  ]);
  expect(lines('go ann a b', 'go ann c d')).toEqual(['go a b', 'go c d']);
});

test('a walk is found whatever the order of its parameters, and a long one leaves out its middle', () => {
  expect(lines('ride b mule ann a', 'ride c mule ann b')).toEqual(['ride a → b → c']);
  expect(lines('go ann a b', 'go ann b c', 'go ann c d', 'go ann d e')).toEqual(['go a → b → … → e']);
});

test('the selected agent leads, then a told one, then rare deeds, and trips come last', () => {
  const act = (agent: string, name: string, more = {}, isTold = false) => ({
    agent,
    action: { name, terms: [agent], ...more },
    isTold,
  });
  const acts = [
    act('walker', 'go', { end: 5 }),
    ...['a', 'b', 'c', 'thief'].map((agent) => act(agent, 'hoe')),
    act('thief', 'steal'),
    act('player', 'hoe', {}, true),
  ];
  expect(notableAgents(acts, 'c')).toEqual(['c', 'player', 'thief', 'a', 'b', 'walker']);
});
