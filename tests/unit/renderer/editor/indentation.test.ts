import { expect, test } from 'vitest';
import { CLOSES_LIST, OPENS_LIST } from '../../../../src-renderer/shell/monaco/indentation';

const stepAfter = (line: string) => Number(OPENS_LIST.test(line)) - Number(CLOSES_LIST.test(line));

test.each([
  ['  (:action rest', 1],
  ['    :effect (and (not (at ?v ?from)) ; not closed :)', 1],
  ['    :effect (and (not (at ?v ?from)) (at ?v ?to))', 0],
  ['    :effect (and (not (at ?v ?from)) (at ?v ?to)))', -1],
  ['    (holds ?v - villager ?t - thing)) ; the last (really', -1],
  ['  ; (:action rest', 0],
  ['  )', 0],
  ['', 0],
  [`(:init ${'(path a (b)) '.repeat(5000)}`, 1],
  [`${'(path a (b)) '.repeat(5000)})`, -1],
])('indentation after line %#', (line, step) => expect(stepAfter(line)).toBe(step));
