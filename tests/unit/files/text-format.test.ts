import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NotTextError } from '../../../src-main/engine/base/decode-text';
import { readTextFile } from '../../../src-main/files/read';
import { decodeFile, encodeText } from '../../../src-main/files/text-format';
import { temporaryFolder } from '../support/temporary-folder';

const TEXT = '(define (domain café))\n; 5 €\n';
const bytes = (...parts: (number[] | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const utf16 = () => Buffer.from(TEXT, 'utf16le');

test.each([
  ['utf-8', false, '\n', Buffer.from(TEXT)],
  ['utf-8', true, '\r\n', bytes([0xef, 0xbb, 0xbf], Buffer.from(TEXT.replaceAll('\n', '\r\n')))],
  ['utf-8', false, '\r', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['utf-16le', true, '\n', bytes([0xff, 0xfe], utf16())],
  ['utf-16le', false, '\n', utf16()],
  ['utf-16be', true, '\n', bytes([0xfe, 0xff], utf16().swap16())],
  ['utf-16be', false, '\n', utf16().swap16()],
  ['windows-1252', false, '\n', Buffer.from(TEXT.replace('€', '\x80'), 'latin1')],
])('%s, BOM %s, line end %j reads like the clean file and is written back', (encoding, bom, lineEnd, file) => {
  const decoded = decodeFile(file);
  expect(decoded).toEqual({ text: TEXT, encoding, bom, lineEnd });
  expect(Buffer.from(encodeText(decoded.text, decoded))).toEqual(file);
});

const PLAIN = '(define (domain farm)\n  (:predicates (at ?who ?where)))\n';
const SURROUNDINGS = {
  alone: (word: string) => word,
  'in a name': (word: string) => `(define (domain ${word}))\n`,
  'on the first line': (word: string) => `; ${word}\n${PLAIN.repeat(100)}`,
  'after 300 kB of ASCII': (word: string) => `${PLAIN.repeat(5500)}; ${word}`,
  'in XML that claims UTF-8': (word: string) => `<?xml version="1.0" encoding="UTF-8"?><edge name="${word}"/>`,
};

test.each(Object.entries(SURROUNDINGS))('a single accent %s is read rightly', (_, surround) => {
  const words = { é: 'e9', Ã: 'c3', ß: 'df', '€': '80', '“a”': '936194', '\u00a0': 'a0', '\x81': '81' };
  for (const [word, hex] of Object.entries(words)) {
    const text = surround(word);
    const files = {
      'utf-8': Buffer.from(text),
      'utf-16le': Buffer.from(`\ufeff${text}`, 'utf16le'),
      'windows-1252': Buffer.from(surround(Buffer.from(hex, 'hex').toString('latin1')), 'latin1'),
    };
    for (const [encoding, file] of Object.entries(files)) expect(decodeFile(file)).toMatchObject({ text, encoding });
  }
});

test('any bytes survive a read and a save, or are refused', () => {
  const byte = fc.oneof(fc.nat(255), fc.integer({ min: 32, max: 255 }), fc.constantFrom(10, 13, 0x81, 0xff, 0xfe));
  const start = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  const read = new Set();
  fc.assert(
    fc.property(start, fc.array(byte, { maxLength: 30 }), (bom, rest) => {
      const file = bytes(bom, rest);
      try {
        const decoded = decodeFile(file);
        read.add(decoded.encoding);
        expect(Buffer.from(encodeText(decoded.text, decoded))).toEqual(file);
      } catch (error) {
        if (!(error instanceof NotTextError)) throw error;
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(read.size).toBe(4);
});

test.each([
  ['begins as UTF-8 text, but is cut short or goes on in another', bytes([0xef, 0xbb, 0xbf], [0x61, 0xe9, 0x61])],
  ['begins as UTF-16LE text, but is cut short', bytes([0xff, 0xfe], utf16().subarray(1))],
  ['not a text file in UTF-8, UTF-16 or Windows-1252', readFileSync('resources/packaging/icon.png')],
])('a file is refused with its name: %s', (cause, file) => {
  const path = join(temporaryFolder({ 'a.pddl': file }), 'a.pddl');
  expect(() => readTextFile(path)).toThrow(new RegExp(`a\\.pddl: .*${cause}`));
});

test('with mixed line ends, untouched lines keep theirs and new ones get the commonest', () => {
  const decoded = decodeFile(Buffer.from('a\r\nb\nc\r\nd\r\ne'));
  expect(Buffer.from(encodeText('new\na\nb\nd\ne\n', decoded)).toString()).toBe('new\r\na\r\nb\nd\r\ne\r\n');
});

test('an edit of mixed line ends reads back as it was typed', () => {
  const textOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts), maxLength: 12 });
  fc.assert(
    fc.property(textOf('a', 'b', '\n', '\r', '\r\n'), textOf('a', 'b', '\n'), (old, edited) => {
      expect(decodeFile(encodeText(edited, decodeFile(Buffer.from(old)))).text).toBe(edited);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(['→', '😀', '\x80', '\ufffd'])('%j is refused by Windows-1252, with its line', (character) => {
  const format = decodeFile(Buffer.from([0xe9, 13, 10]));
  expect(() => encodeText(`é\n${character}`, format)).toThrow(`line 2 has the character "${character}"`);
});
