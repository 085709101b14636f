import { expect, test } from 'vitest';
import { parseJson } from './json.ts';
import { readManifests, readYaml, YamlError } from './yaml.ts';

test.each([
  ['[yes, No, on, OFF, y, true, "yes"]', '[true,false,true,false,true,true,"yes"]'],
  ['[~, null, "", Null]', '[null,null,"",null]'],
  ['[0755, 0o17, 0x1F, 0b11, 1_000, +5, -0, 089]', '[493,15,31,3,1000,5,0,89]'],
  ['[1.10, .5, 1e3, 1.2.3, ., e5]', '[1.1,0.5,1000,"1.2.3",".","e5"]'],
  ['[2031-07-04, "1:30", 12:30:00]', '["2031-07-04","1:30","12:30:00"]'],
  ['[9007199254740993]', '[9007199254740993]'],
  ['[!!str 5, !!int "5"]', '["5",5]'],
  ['{1: a, on: b}', '{"1":"a","true":"b"}'],
  ['[&a {x: 1, z: 1}, {<<: *a, z: 2}]', '[{"x":1,"z":1},{"x":1,"z":2}]'],
  ['[&a {x: 1}, &b {x: 2, z: 2}, {<<: [*a, *b]}]', '[{"x":1},{"x":2,"z":2},{"x":1,"z":2}]'],
  [String.raw`["it\'s", "a\\'b", 'c\', "\'\'": 1]`, String.raw`["it's","a\\'b","c\\",{"''":1}]`],
  ['a: "x"# one\nb: [y1]# two\nc: |# three\n  z\nd: e#f', String.raw`{"a":"x","b":["y1"],"c":"z\n","d":"e#f"}`],
  [String.raw`|`.concat('\n', String.raw`"it\'s"`), String.raw`"\"it\\'s\"\n"`],
  ['{__proto__: {a: 1}}', '{"__proto__":{"a":1}}'],
])('%s is %s', (text, json) => {
  expect(readYaml(text)).toEqual(parseJson(json));
});

test('a byte-order mark, CRLF and empty documents change nothing', () => {
  const text = '\uFEFF---\r\n---\r\na: |\r\n  one\r\n  two\r\n---\r\n# comment\r\n---\r\nb: 2\r\n';
  expect(readManifests(text).map(({ value }) => value)).toEqual([{ a: 'one\ntwo\n' }, { b: 2 }]);
});

test.each([
  [['list', 1, 'name'], 6, 5],
  [['list', 1, 'image'], 3, 3],
  [['list', 1, 'missing', 'deeper'], 6, 5],
  [['list', 0], 5, 5],
])('%j is at %i:%i', (path, line, column) => {
  const [manifest] = readManifests('---\nbase: &base\n  image: a\nlist:\n  - one\n  - name: b\n    <<: *base\n');
  expect(manifest?.locate(path)).toEqual({ line, column });
});

const doubling = Array.from({ length: 40 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);

test.each([
  { name: 'an alias without an anchor', text: 'a: *nope', reason: 'no anchor "&nope"' },
  { name: 'an alias inside its own anchor', text: 'a: &a [*a]', reason: 'nested deeper' },
  { name: 'maps nested on one line', text: `${'a: '.repeat(100_000)}\nb:`, reason: 'nested deeper' },
  { name: 'a flood of stray tokens', text: '{}{{='.repeat(20_000), reason: 'Unexpected' },
  { name: 'aliases that double', text: `a0: &a0 ~\n${doubling.join('\n')}`, reason: 'expands to more than' },
  { name: 'deep nesting', text: '['.repeat(300) + ']'.repeat(300), reason: 'nested deeper' },
  { name: 'an unquoted tag', text: 'a: {{inputs.parameters.x}}', reason: 'in quotes' },
  { name: 'a merge of text', text: '<<: text', reason: 'can merge only a map' },
  { name: 'a second document', text: 'a: 1\n---\nb: 2', reason: 'line 3, column 1: expected one document' },
])('refuses $name', ({ text, reason }) => {
  expect(() => readYaml(text)).toThrow(
    expect.objectContaining({ name: YamlError.name, message: expect.stringContaining(reason) }),
  );
});
