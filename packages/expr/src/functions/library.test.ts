import { expect, test } from 'vitest';
import { errorOf, valueOf } from '../testing/environment.ts';

// In these two tables the values, and which rows fail, are as expr-lang 1.17.8 has them.

test.each([
  [
    "[type(1), type(1.0), type('a'), type(nil), type([]), type({}), type(true), type(4 / 2), type(2 ** 2)]",
    ['int', 'float', 'string', 'nil', 'array', 'map', 'bool', 'float', 'float'],
  ],
  ["[type(now()), type(duration('1s'))]", ['time.Time', 'time.Duration']],
  ["[int('42'), int(-3.9), float('1.5'), float(2)]", [42, -3, 1.5, 2]],
  [
    '[string(1.0), string(1.5), string(1000000.0), string(123456.0), string(0.00001), string(1e21), string(1000000)]',
    ['1', '1.5', '1e+06', '123456', '1e-05', '1e+21', '1000000'],
  ],
  ["string([1, 'a', nil, {b: 2, a: true}])", '[1 a <nil> map[a:true b:2]]'],
  ['string(fromJSON(\'{"id": 1234567}\').id)', '1.234567e+06'],
  [
    "toJSON({b: [1, 2], a: '<&>', c: {}})",
    '{\n  "a": "\\u003c\\u0026\\u003e",\n  "b": [\n    1,\n    2\n  ],\n  "c": {}\n}',
  ],
  ['fromJSON(\'{"a": [1, null, "x"]}\')', { a: [1, null, 'x'] }],
  ["type(fromJSON('1'))", 'float'],
  ["fromBase64(toBase64('héllo'))", 'héllo'],
  ["[trim('  a '), trim('xxaxx', 'x'), trimPrefix('ab', 'a'), trimSuffix('ab', 'b')]", ['a', 'a', 'b', 'a']],
  ["[upper('straße'), lower('ÀB')]", ['STRAßE', 'àb']],
  [
    "[split('a,b,c', ','), split('a,b,c', ',', 2), split('ab', ''), split('', ',')]",
    [['a', 'b', 'c'], ['a', 'b,c'], ['a', 'b'], ['']],
  ],
  [
    "[splitAfter('a,b,c', ','), splitAfter('a,b,c', ',', 2)]",
    [
      ['a,', 'b,', 'c'],
      ['a,', 'b,c'],
    ],
  ],
  ["[replace('aaa', 'a', '$&'), replace('aaa', 'a', 'b', 2), replace('ab', '', '-')]", ['$&$&$&', 'bba', '-a-b-']],
  ["[join(['a', 'b'], '-'), join(['a', 'b'])]", ['a-b', 'ab']],
  ["[indexOf('héllo', 'l'), lastIndexOf('abab', 'ab'), indexOf('a', 'z')]", [3, 2, -1]],
  ["[hasPrefix('ab', 'a'), hasSuffix('ab', 'a')]", [true, false]],
  ["[len('héllo😀'), len([1]), len({a: 1, b: 2})]", [6, 1, 2]],
  ['[abs(-2), abs(-2.5), ceil(1.2), floor(-1.2), round(2.5), round(-2.5)]', [2, 2.5, 2, -2, 3, -3]],
  ['[max(1, 2.5), min([3, 1], 2), mean([1, 2]), median([3, 1, 2]), median([1, 2, 3, 4])]', [2.5, 1, 1.5, 2, 2.5]],
  ['[max([]), mean([]), median([])]', [null, 0, 0]],
  ['[first([1, 2]), last([1, 2]), first([]), take([1, 2, 3], 2), take([1], 5)]', [1, 2, null, [1, 2], [1]]],
  ["[get([1, 2], 5), get([1, 2], -1), get({a: 1}, 'a'), get({a: 1}, 'b')]", [null, 2, 1, null]],
  [
    '[reverse([1, 2]), uniq([1, 2, 1.0, [3], [3]]), concat([1], [[2]]), flatten([1, [2, [3]]])]',
    [
      [2, 1],
      [1, 2, [3]],
      [1, [2]],
      [1, 2, 3],
    ],
  ],
  [
    "[sort([3, 1.5, 2]), sort(['b', 'a'], 'desc')]",
    [
      [1.5, 2, 3],
      ['b', 'a'],
    ],
  ],
  ["[keys({a: 1}), values({a: 1}), toPairs({a: 1}), fromPairs([['a', 1]]).a]", [['a'], [1], [['a', 1]], 1]],
  [
    '[bitand(6, 3), bitor(6, 3), bitxor(6, 3), bitnand(6, 3), bitnot(6), bitshl(1, 4), bitshr(-16, 2), bitushr(-16, 60)]',
    [2, 7, 5, 4, -7, 16, -4, 15],
  ],
  ["date('2024-02-29')", '2024-02-29T00:00:00Z'],
  ["date('2024-03-01T10:20:30.5+02:00')", '2024-03-01T10:20:30.5+02:00'],
  ["date('2024-03-01 10:20:30')", '2024-03-01T10:20:30Z'],
  ["date('Fri, 01 Mar 2024 10:20:30 UTC')", '2024-03-01T10:20:30Z'],
  ["date('1/3/24 5:04PM', '2/1/06 3:04PM')", '2024-03-01T17:04:00Z'],
  ["date('2024-07-01 12:00', '2006-01-02 15:04', 'Europe/Zurich')", '2024-07-01T12:00:00+02:00'],
  ["date('2024-03-10 02:30', '2006-01-02 15:04', 'America/New_York')", '2024-03-10T01:30:00-05:00'],
  ["date('2024-11-03 01:30', '2006-01-02 15:04', 'America/New_York')", '2024-11-03T01:30:00-04:00'],
  ["date('2024-03-31 02:30', '2006-01-02 15:04', 'Europe/Zurich')", '2024-03-31T03:30:00+02:00'],
  [
    "date('2024-03-01T15:04:05.12Z').Format('Mon Monday Jan January _2 02 002 06 3:04:05.000 .999 PM pm MST Z07:00 -0700')",
    'Fri Friday Mar March  1 01 061 24 3:04:05.120 .12 PM pm UTC Z +0000',
  ],
  [
    "date('2024-03-01').Format('2006_01_02 _2006 Month Janet 20060102T150405')",
    '2024_03_01 _2024 Month Janet 20240301T000000',
  ],
  ["string(date('2024-07-01T00:00:00Z').In(timezone('America/New_York')))", '2024-06-30 20:00:00 -0400 EDT'],
  ["string(date('2024-07-01T00:00:00Z').In(timezone('Europe/Berlin')))", '2024-07-01 02:00:00 +0200 CEST'],
  ["date('2024-01-31').AddDate(0, 1, 0)", '2024-03-02T00:00:00Z'],
  [
    "let d = date('2024-03-01T10:20:30Z'); [d.Year(), d.Month(), d.Day(), d.Hour(), d.Minute(), d.Second(), d.YearDay(), d.Unix(), d.UnixMilli()]",
    [2024, 3, 1, 10, 20, 30, 61, 1709288430, 1709288430000],
  ],
  [
    "let d = date('2024-03-01'); [d.Weekday().String(), string(d.Month()), int(d.Weekday()), d.Weekday() == 5]",
    ['Friday', 'March', 5, false],
  ],
  ["date('2024-03-01T10:20:30Z').Truncate(duration('1h'))", '2024-03-01T10:00:00Z'],
  ["date('2024-03-01T10:40:30Z').Round(duration('1h'))", '2024-03-01T11:00:00Z'],
  ["date('2024-03-01') + duration('36h') > date('2024-03-02')", true],
  ["(date('2024-03-01') - date('2024-02-01')).Hours()", 696],
  ["date('2024-03-01T02:00:00+02:00') == date('2024-03-01')", true],
  [
    "map(['1h30m', '1.5s', '-90s', '1500us', '0', '100ns'], string(duration(#)))",
    ['1h30m0s', '1.5s', '-1m30s', '1.5ms', '0s', '100ns'],
  ],
  [
    "[duration('1m') * 2, 2 * duration('1s'), duration('1m') - duration('1s'), duration('1m') > duration('59s')]",
    [120000000000, 2000000000, 59000000000, true],
  ],
  ["duration('1m') * 1.5", 90000000000],
  ["string(duration('100s').Round(duration('1m')))", '2m0s'],
])('%s', (source, want) => {
  expect(valueOf(source)).toEqual(want);
});

test.each([
  ["int('1.5')", 'cannot convert "1.5" to an integer'],
  ["int(' 1')", 'cannot convert " 1" to an integer'],
  ['int(true)', 'cannot convert bool to an integer'],
  ["fromJSON('{')", 'invalid JSON'],
  ["fromBase64('!')", 'illegal base64 data'],
  ["repeat('a', -1)", 'cannot repeat a string -1 times'],
  ["join([1], ',')", 'expected a string but got int'],
  ['len(1)', 'int has no length'],
  ["date('2023-02-29')", 'invalid date "2023-02-29"'],
  ["timezone('Mars/Olympus')", 'unknown time zone Mars/Olympus'],
  ["duration('1d')", 'invalid duration "1d"'],
  ["duration('1m') / duration('1s')", 'invalid operation: time.Duration / time.Duration'],
])('%s fails', (source, reason) => {
  expect(errorOf(() => valueOf(source)).reason).toContain(reason);
});
