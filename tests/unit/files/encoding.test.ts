import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, encodeText } from '../../../src-main/files/encoding';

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
  const decoded = decodeText(file);
  expect(decoded).toEqual({ text: TEXT, encoding, bom, lineEnd });
  expect(Buffer.from(encodeText(decoded.text, decoded))).toEqual(file);
});

test('any bytes survive a read and a save', () => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 10, 13, 0x81, 0xff, 0xfe));
  const start = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  fc.assert(
    fc.property(start, fc.array(byte, { maxLength: 30 }), (bom, rest) => {
      const file = bytes(bom, rest);
      const decoded = decodeText(file);
      // Half a UTF-16 unit is no character.
      const whole = decoded.encoding.startsWith('utf-16') ? file.subarray(0, file.length & ~1) : file;
      expect(Buffer.from(encodeText(decoded.text, decoded))).toEqual(whole);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('with mixed line ends, untouched lines keep theirs and new ones get the commonest', () => {
  const decoded = decodeText(Buffer.from('a\r\nb\nc\r\nd\r\ne'));
  expect(Buffer.from(encodeText('new\na\nb\nd\ne\n', decoded)).toString()).toBe('new\r\na\r\nb\nd\r\ne\r\n');
});

test('an edit of mixed line ends reads back as it was typed', () => {
  const textOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts), maxLength: 12 });
  fc.assert(
    fc.property(textOf('a', 'b', '\n', '\r', '\r\n'), textOf('a', 'b', '\n'), (old, edited) => {
      expect(decodeText(encodeText(edited, decodeText(Buffer.from(old)))).text).toBe(edited);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(['→', '😀', '\x80', '\ufffd'])('%j is refused by Windows-1252, with its line', (character) => {
  const format = decodeText(Buffer.from([0xe9, 13, 10]));
  expect(() => encodeText(`é\n${character}`, format)).toThrow(`line 2 has the character "${character}"`);
});
