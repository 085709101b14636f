import { expect, test } from 'vitest';
import { errorOf, valueOf } from '../testing/environment.ts';

// In these two tables the values, and which rows fail, are as Sprig 3.3.0 has them.

test.each([
  [
    "[sprig.trim(' a '), sprig.trimAll('$', '$5$'), sprig.trimPrefix('-', '-a'), sprig.trimSuffix('-', 'a-')]",
    ['a', '5', 'a', 'a'],
  ],
  [
    "[sprig.upper('a'), sprig.lower('A'), sprig.title('hello big-world_x'), sprig.untitle('Hello World'), sprig.swapcase('This Is A.Test')]",
    ['A', 'a', 'Hello Big-World_x', 'hello world', 'tHIS iS a.tEST'],
  ],
  [
    "map(['FirstName', 'HTTPServer', 'GO PATH', 'http2xx', 'Bld4Floor3rd', 'a-b_c', 'Duration2m3s', 'v1', 'HTTP20xOK', 'My_Name'], sprig.snakecase(#))",
    [
      'first_name',
      'http_server',
      'go_path',
      'http_2xx',
      'bld4_floor_3rd',
      'a_b_c',
      'duration_2m3s',
      'v1',
      'http_20x_ok',
      'my_name',
    ],
  ],
  ["map(['FirstName', 'some words_here'], sprig.kebabcase(#))", ['first-name', 'some-words-here']],
  [
    "map(['http_server', '_complex__case_', 'some words', 'GOLANG_IS_GREAT', 'alreadyCamel', 'a-b'], sprig.camelcase(#))",
    ['HttpServer', '_Complex_Case_', 'SomeWords', 'GolangIsGreat', 'AlreadyCamel', 'AB'],
  ],
  [
    "[sprig.repeat(2, 'ab'), sprig.substr(0, 5, 'hello world'), sprig.substr(-1, 2, 'hello'), sprig.substr(2, -1, 'hello')]",
    ['abab', 'hello', 'he', 'llo'],
  ],
  ["[sprig.trunc(5, 'hello world'), sprig.trunc(-5, 'hello world'), sprig.trunc(50, 'a')]", ['hello', 'world', 'a']],
  [
    "[sprig.abbrev(5, 'hello world'), sprig.abbrev(3, 'hello'), sprig.abbrevboth(5, 10, '1234 5678 9123')]",
    ['he...', 'hello', '...5678...'],
  ],
  ["[sprig.nospace('a b  c'), sprig.initials('First Try'), sprig.plural('one', 'many', 2)]", ['abc', 'FT', 'many']],
  [
    "[sprig.wrap(10, 'the quick brown fox extraordinarily jumps'), sprig.wrapWith(5, '|', 'hello wonderful world')]",
    ['the quick\nbrown fox\nextraordinarily\njumps', 'hello|wonde|rful|world'],
  ],
  ["[sprig.contains('at', 'cat'), sprig.hasPrefix('c', 'cat'), sprig.hasSuffix('c', 'cat')]", [true, true, false]],
  [
    "[sprig.quote('a\"\\n', 1, nil), sprig.squote('a', 2), sprig.cat('a', 1, nil, true)]",
    ['"a\\"\\n" "1"', "'a' '2'", 'a 1 true'],
  ],
  [
    "[sprig.indent(2, 'a\\nb'), sprig.nindent(1, 'a'), sprig.replace(' ', '-', 'a b c')]",
    ['  a\n  b', '\n a', 'a-b-c'],
  ],
  [
    "[sprig.toString(1.5), sprig.toStrings([1, nil, 'a']), sprig.join('-', [1, 2]), sprig.join('-', 'a'), sprig.sortAlpha([10, 9, 'a'])]",
    ['1.5', ['1', 'a'], '1-2', 'a', ['10', '9', 'a']],
  ],
  [
    "[sprig.split('$', 'a$b'), sprig.splitn('$', 2, 'a$b$c'), sprig.splitList('$', 'a$b')]",
    [{ _0: 'a', _1: 'b' }, { _0: 'a', _1: 'b$c' }, ['a', 'b']],
  ],
  [
    "[sprig.regexMatch('^a+$', 'aa'), sprig.regexMatch('(', 'a'), sprig.regexFind('[0-9]+', 'a12b3'), sprig.regexFindAll('[0-9]', 'a12b3', 2)]",
    [true, false, '12', ['1', '2']],
  ],
  [
    "[sprig.regexReplaceAll('a(x*)b', '-ab-axxb-', '${1}W'), sprig.regexReplaceAll('a(x*)b', '-axb-', '$1W$$'), sprig.regexReplaceAll('(?P<n>b)', 'abc', '[$n]')]",
    ['-W-xxW-', '-$-', 'a[b]c'],
  ],
  [
    "[sprig.regexReplaceAllLiteral('a(x*)b', '-ab-', '${1}'), sprig.regexReplaceAll('x*', 'axb', '-'), sprig.regexQuoteMeta('1.2+3')]",
    ['-${1}-', '-a-b-', '1\\.2\\+3'],
  ],
  [
    "[sprig.regexSplit('z+', 'pizza', -1), sprig.regexSplit('a', 'banana', 2), sprig.regexSplit('', 'abc', -1), sprig.regexSplit('a', 'aba', -1)]",
    [
      ['pi', 'a'],
      ['b', 'nana'],
      ['a', 'b', 'c'],
      ['', 'b', ''],
    ],
  ],
  [
    "[sprig.atoi('12'), sprig.atoi('x'), sprig.int('0x1F'), sprig.int('010'), sprig.int('1.0'), sprig.int('1.5'), sprig.int(2.9), sprig.int64(true), sprig.float64('1.5'), sprig.toDecimal('0777')]",
    [12, 0, 31, 8, 1, 1, 2, 1, 1.5, 511],
  ],
  [
    "[sprig.add(1, '2', 3.9), sprig.add1(1), sprig.sub(5, 7), sprig.mul(2, 3), sprig.div(7, 2), sprig.mod(7, 2), sprig.max(1, '9'), sprig.min(3, 2)]",
    [6, 2, -2, 6, 3, 1, 9, 2],
  ],
  [
    '[sprig.addf(0.1, 0.2), sprig.add1f(0.1), sprig.subf(1, 0.9), sprig.mulf(1.1, 1.1), sprig.divf(2, 3), sprig.maxf(1, 2.5), sprig.minf(1, 2.5)]',
    [0.3, 1.1, 0.1, 1.21, 0.6666666666666667, 2.5, 1],
  ],
  [
    "[sprig.ceil('1.2'), sprig.floor(1.8), sprig.round(123.555555, 3), sprig.round(2.4, 0, 0.3), sprig.round(-2.4, 0)]",
    [2, 1, 123.556, 3, -3],
  ],
  [
    '[sprig.until(3), sprig.until(-2), sprig.untilStep(3, 8, 2), sprig.untilStep(3, 8, -1)]',
    [[0, 1, 2], [0, -1], [3, 5, 7], []],
  ],
  [
    '[sprig.seq(3), sprig.seq(-1), sprig.seq(2, 0), sprig.seq(0, 2, 5), sprig.seq(0, -2, 5), sprig.seq()]',
    ['1 2 3', '1 0 -1', '2 1 0', '0 2 4', '', ''],
  ],
  [
    "[sprig.default('d', ''), sprig.default('d', 0), sprig.default('d', []), sprig.default('d', 'x'), sprig.empty({}), sprig.coalesce('', 0, 'a')]",
    ['d', 'd', 'd', 'x', true, 'a'],
  ],
  ["[sprig.all(1, ''), sprig.any(0, 'a'), sprig.ternary('a', 'b', false)]", [false, true, 'b']],
  [
    "[sprig.toJson({a: '<'}), sprig.toRawJson({a: '<'}), sprig.toPrettyJson([1]), sprig.fromJson('[1]'), sprig.fromJson('[')]",
    ['{"a":"\\u003c"}', '{"a":"<"}', '[\n  1\n]', [1], null],
  ],
  [
    '[sprig.list(1, 2), sprig.append([1], 2), sprig.prepend([1], 0), sprig.first([1, 2]), sprig.last([]), sprig.rest([1, 2]), sprig.initial([1, 2])]',
    [[1, 2], [1, 2], [0, 1], 1, null, [2], [1]],
  ],
  [
    "[sprig.reverse([1, 2]), sprig.uniq([1, 1, 2]), sprig.without([1, 2, 3], 1, 3), sprig.has(2, [1, 2]), sprig.compact(['', 'a', 0])]",
    [[2, 1], [1, 2], [2], true, ['a']],
  ],
  [
    '[sprig.slice([1, 2, 3], 1), sprig.slice([1, 2, 3], 1, 2), sprig.concat([1], [2]), sprig.chunk(2, [1, 2, 3]), sprig.mustAppend([], 1)]',
    [[2, 3], [2], [1, 2], [[1, 2], [3]], [1]],
  ],
  [
    "[sprig.dict('a', 1, 'b'), sprig.get({a: 1}, 'z'), sprig.set({a: 1}, 'b', 2), sprig.unset({a: 1}, 'a'), sprig.hasKey({a: nil}, 'a')]",
    [{ a: 1, b: '' }, '', { a: 1, b: 2 }, {}, true],
  ],
  [
    "[sprig.pluck('a', {a: 1}, {b: 2}, {a: 3}), sprig.keys({a: 1}, {b: 1}), sprig.values({a: 1}), sprig.pick({a: 1, b: 2}, 'a'), sprig.omit({a: 1, b: 2}, 'a')]",
    [[1, 3], ['a', 'b'], [1], { a: 1 }, { b: 2 }],
  ],
  [
    "sprig.merge({a: 1, e: '', n: {x: 1}}, {a: 2, b: 3, e: 'full', n: {x: 2, y: 2}})",
    { a: 1, b: 3, e: 'full', n: { x: 1, y: 2 } },
  ],
  [
    "sprig.mergeOverwrite({a: 1, e: 'full', n: {x: 1, z: 1}}, {a: 2, e: '', n: {x: 2}})",
    { a: 2, e: '', n: { x: 2, z: 1 } },
  ],
  [
    "[sprig.dig('a', 'b', 'none', {a: {b: 1}}), sprig.dig('a', 'c', 'none', {a: {b: 1}}), sprig.deepCopy([1]), sprig.deepEqual([1], [1])]",
    [1, 'none', [1], true],
  ],
  [
    "map([1, 1.5, 'a', true, [1], {a: 1}], sprig.typeOf(#) + ' ' + sprig.kindOf(#))",
    ['int int', 'float64 float64', 'string string', 'bool bool', '[]interface {} slice', 'map[string]interface {} map'],
  ],
  ["[sprig.kindIs('slice', []), sprig.typeIs('string', 'a')]", [true, true]],
  [
    "[sprig.b64enc('hé'), sprig.b64dec('aGk='), sprig.b32enc('hello!'), sprig.b32dec('NBSWY3DPEE======')]",
    ['aMOp', 'hi', 'NBSWY3DPEE======', 'hello!'],
  ],
  [
    "[sprig.sha1sum('a'), sprig.sha256sum('a')[:16], sprig.sha512sum('a')[:16], sprig.adler32sum('Hello world!')]",
    ['86f7e437faa5a7fce15d1ddcb9eaeaea377667b8', 'ca978112ca1bbdca', '1f40fc92da241694', '487130206'],
  ],
  [
    "map(['a/b/c.tar.gz', '/', '', 'a/', '/a/../b//', '.rc'], [sprig.base(#), sprig.dir(#), sprig.clean(#), sprig.ext(#), sprig.isAbs(#)])",
    [
      ['c.tar.gz', 'a/b', 'a/b/c.tar.gz', '.gz', false],
      ['/', '/', '/', '', true],
      ['.', '.', '.', '', false],
      ['a', 'a', 'a', '', false],
      ['b', '/b', '/b', '', true],
      ['.rc', '.', '.rc', '.rc', false],
    ],
  ],
  [
    "sprig.urlParse('https://me:pw@example.com:8080/a%20b?x=1#top')",
    {
      fragment: 'top',
      host: 'example.com:8080',
      hostname: 'example.com',
      opaque: '',
      path: '/a b',
      query: 'x=1',
      scheme: 'https',
      userinfo: 'me:pw',
    },
  ],
  [
    "sprig.urlParse('mailto:me@example.com')",
    {
      fragment: '',
      host: '',
      hostname: '',
      opaque: 'me@example.com',
      path: '',
      query: '',
      scheme: 'mailto',
      userinfo: '',
    },
  ],
  [
    "sprig.urlJoin({scheme: 'https', host: 'example.com', path: 'a b', query: 'x=1', fragment: 'top'})",
    'https://example.com/a%20b?x=1#top',
  ],
  [
    "[sprig.date('2006-01-02', date('2024-03-01')), sprig.dateInZone('15:04 MST', date('2024-03-01'), 'Asia/Tokyo'), sprig.htmlDate(86400)]",
    ['2024-03-01', '09:00 JST', '1970-01-02'],
  ],
  [
    "[sprig.dateModify('-1.5h', date('2024-03-01')), sprig.dateModify('x', date('2024-03-01')), sprig.unixEpoch(date('2024-03-01'))]",
    ['2024-02-29T22:30:00Z', '2024-03-01T00:00:00Z', '1709251200'],
  ],
  [
    "[sprig.toDate('2006-01-02', '2024-03-01'), sprig.toDate('2006', 'x')]",
    ['2024-03-01T00:00:00Z', '0001-01-01T00:00:00Z'],
  ],
  [
    "[sprig.duration('95'), sprig.durationRound('2h10m'), sprig.durationRound('2400h'), sprig.durationRound('x')]",
    ['1m35s', '2h', '3mo', '0s'],
  ],
  [
    "let v = sprig.semver('v1.2.3-rc.1+b5'); [v.Major(), v.Minor(), v.Patch(), v.Prerelease(), v.Metadata(), v.Original(), v.String()]",
    [1, 2, 3, 'rc.1', 'b5', 'v1.2.3-rc.1+b5', '1.2.3-rc.1+b5'],
  ],
  ["sprig.semver('1.2.3').Compare(sprig.semver('1.10'))", -1],
  [
    "filter(['1.2.3', '=1.2', '1.x', '*', '!=1.2.3', '>1.2', '>1.2.2', '<1.2.4', '<=1.2', '>= 1.2, < 2', '~1.1', '~1.2.0', '~1', '^1.0', '^2', '1.0 - 1.4', '<1 || >1.1'], sprig.semverCompare(#, '1.2.3'))",
    [
      '1.2.3',
      '=1.2',
      '1.x',
      '*',
      '>1.2.2',
      '<1.2.4',
      '<=1.2',
      '>= 1.2, < 2',
      '~1.2.0',
      '~1',
      '^1.0',
      '1.0 - 1.4',
      '<1 || >1.1',
    ],
  ],
  ["filter(['^0.2.1', '^0.1', '^0', '^0.0.3', '~0.2'], sprig.semverCompare(#, '0.2.5'))", ['^0.2.1', '^0', '~0.2']],
  [
    "filter(['>=1.0.0', '>=1.0.0-0', '>1.2.3-alpha', '<1.2.3-beta.10', '!=1.0.0'], sprig.semverCompare(#, '1.2.3-beta.2'))",
    ['>=1.0.0-0', '>1.2.3-alpha', '<1.2.3-beta.10'],
  ],
])('%s', (source, want) => {
  expect(valueOf(source)).toEqual(want);
});

test.each([
  ["sprig.mustRegexMatch('(', 'a')", 'error parsing regexp: missing closing ): `(`'],
  ['sprig.div(1, 0)', 'division by zero'],
  ["sprig.fail('no')", 'no'],
  ["sprig.mustFromJson('[')", 'invalid JSON'],
  ["sprig.mustToDate('2006', 'x')", 'cannot read "x" as 2006'],
  ["sprig.semver('one')", 'invalid semantic version "one"'],
])('%s fails', (source, reason) => {
  expect(errorOf(() => valueOf(source)).reason).toContain(reason);
});

test.each([
  ["sprig.date('2006-01-02', 'not a time')", '2031-07-04'],
  ["sprig.ago(date('2031-07-04T10:29:30Z'))", '1h30m30s'],
  ['sprig.now().Year()', 2031],
  ['sprig.randInt(10, 20)', 15],
  ['sprig.randNumeric(3)', '555'],
  ['sprig.uuidv4()', '88888888-8888-4888-a888-888888888888'],
  ['len(sprig.b64dec(sprig.b64enc(sprig.randAlphaNum(9))))', 9],
  ["sprig.shuffle('abc')", 'abc'],
  ["let m = {a: 1}; let n = sprig.set(m, 'b', 2); [m, n]", [{ a: 1 }, { a: 1, b: 2 }]],
  ["sprig['upper']('a')", 'A'],
  ["'a' | sprig.upper()", 'A'],
])('%s, with the clock and the chance that it is given', (source, want) => {
  expect(valueOf(source)).toEqual(want);
});

test.each([
  ["sprig.env('HOME')", 'sprig.env is not supported'],
  ["sprig.getHostByName('localhost')", 'sprig.getHostByName is not supported'],
  ["sprig.genPrivateKey('rsa')", 'sprig.genPrivateKey is not supported'],
  ["sprig.b64dec('!')", 'illegal base64'],
  ["sprig.dateInZone('15:04', now(), 'Mars/Olympus')", 'unknown time zone'],
])('%s is refused', (source, reason) => {
  expect(errorOf(() => valueOf(source)).reason).toContain(reason);
});
