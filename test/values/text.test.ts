import fc from 'fast-check';
import { caseMapper } from '../../model/text/letter-case';
import { decode, encode, streamDecoder } from '../../model/values/code-page';
import { Collator } from '../../model/values/collation/collator';
import { comparer, COMPARISON_FLAGS as FLAGS, groupKey } from '../../model/values/compare';
import { converter } from '../../model/values/convert';
import { DT } from '../../model/values/data-type';
import { fromPlainText, toPlainText } from '../../model/values/plain-text';

describe('truncation', () => {
  test.each([
    ['lantern', DT.wstr(4), 'lant'],
    ['añb', DT.str(2, 65001), 'a'],
    ['日本語', DT.str(5, 932), '日本'],
    ['Łódź', DT.str(10, 1252), '?ód?'],
  ])('%s keeps what fits', (text, type, truncated) => {
    expect(() => converter(DT.nText, type)(text)).toThrow(
      expect.objectContaining({ problem: 'truncation', truncated }),
    );
  });

  test('a string ends at its first NUL', () => expect(converter(DT.nText, DT.wstr(2))('a\0bcd')).toBe('a'));
});

describe('code pages', () => {
  test('every byte survives a trip through 1252', () => {
    const bytes = Array.from({ length: 256 }, (_, byte) => byte);
    expect([...encode(decode(Uint8Array.from(bytes), 1252), 1252)]).toEqual(bytes);
    expect(decode(Uint8Array.of(0x80), 1252)).toBe('€');
  });

  test.each([65001, 1200, 932])('a chunk of %d may end inside a character', (codePage) => {
    const decoder = streamDecoder(codePage);
    const pieces = [...encode('a日本', codePage)].map((byte) => decoder.write(Uint8Array.of(byte)));
    expect(pieces.join('') + decoder.end()).toBe('a日本');
  });

  test('UTF-8 reads the same however it is cut up, valid or not', () => {
    const piece = fc.constantFrom(
      [0x61],
      [0x61],
      [0xc3, 0xa9],
      [0xe6, 0x97, 0xa5],
      [...Buffer.from('😀\ufeff')],
      [0xe6],
      [0xa9],
    );
    const check = (pieces, size) => {
      const [bytes, decoder] = [Buffer.from(pieces.flat()), streamDecoder(65001)];
      let text = '';
      for (let at = 0; at < bytes.length; at += size) text += decoder.write(bytes.subarray(at, at + size));
      expect(text + decoder.end()).toBe(bytes.toString());
    };
    fc.assert(fc.property(fc.array(piece, { minLength: 5 }), fc.integer({ min: 1, max: 16 }), check), {
      seed: 1,
      numRuns: 1000,
    });
  });

  test('an unknown one is refused', () => expect(() => decode(Uint8Array.of(200), 99)).toThrow('Code page 99'));
});

describe('order', () => {
  test.each([
    [1033, [null, 'mia', 'MIA']],
    [1033, ['co_op', 'coat', 'coop', 'co-op', 'cork']],
    [1033, ['_x', '10', '9', 'äb', 'az', 'B']],
    [1053, ['az', 'zebra', 'åka', 'äb']],
    [1029, ['hrad', 'chata', 'idea']],
  ])('in locale %d is %j', (locale, sorted) => {
    expect([...sorted].reverse().sort(comparer(DT.nText, { locale }))).toEqual(sorted);
  });

  test('keys follow the flags, and trailing spaces always count', () => {
    const key = groupKey(DT.nText, { flags: FLAGS.ignoreCase | FLAGS.ignoreNonSpacing });
    expect(key('Crème')).toBe(key('CREME'));
    expect(key('a ')).not.toBe(key('a'));
    expect(groupKey(DT.nText)('a')).not.toBe(groupKey(DT.nText)('A'));
  });

  test('the fast path agrees with the sort keys', () => {
    const words = fc.string({ unit: fc.constantFrom(..."aAbiIs -'_1éß\u0301"), maxLength: 4 });
    const options = fc.record({
      locale: fc.constantFrom(1033, 1036, 1055, 1030),
      flags: fc.constantFrom(0, 1, 2, 4, 4097),
    });
    fc.assert(
      fc.property(words, words, options, (a, b, settings) => {
        const collator = new Collator(settings);
        const [left, right] = [collator.sortKey(a), collator.sortKey(b)];
        expect(collator.compare(a, b)).toBe(Number(left > right) - Number(left < right));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('plain text', () => {
  test.each([
    ['18446744073709551615', DT.ui8],
    ['0.10', DT.numeric(5, 2)],
    ['0.1', DT.r4],
    ['1e-7', DT.r8],
    ['False', DT.bool],
    ['0x00FF', DT.bytes(2)],
    ['6F9619FF-8B86-D011-B42D-00C04FC964FF', DT.guid],
    ['9999-12-31 23:59:59.9999999 -08:00', DT.dbTimeStampOffset(7)],
    ['2021-04-05', DT.dbDate],
    ['13:07:09.5', DT.dbTime2(3)],
  ])('%s reads back', (text, type) => expect(toPlainText(fromPlainText(text, type), type)).toBe(text));

  test.each([
    ['1.5', DT.i4],
    ['1,000', DT.i4],
    ['1.239', DT.numeric(5, 2)],
    ['03/04/2021', DT.dbDate],
    ['2021-04-05 10:00', DT.dbDate],
    ['abc', DT.wstr(2)],
  ])('%s is refused, never rounded or guessed', (text, type) => expect(() => fromPlainText(text, type)).toThrow(text));
});

test('changing the case of a whole text gives what changing each character would', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'aZ éÉßİıΣσŉǅ𐐀𐐨') });
  const check = (text, method, character) => {
    const change = (part) => part[method]();
    const parts = (text.match(character) ?? []).map((part) =>
      change(part).length === part.length ? change(part) : part,
    );
    expect(caseMapper(change, character)(text)).toBe(parts.join(''));
  };
  const methods = fc.constantFrom('toUpperCase', 'toLowerCase');
  fc.assert(fc.property(texts, methods, fc.constantFrom(/./gs, /./gsu), check), { seed: 1, numRuns: 500 });
});
