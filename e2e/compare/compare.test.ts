import { readFileSync } from 'node:fs';
import { decode, workflowSchema } from '@tiphys/core';
import { validate } from '@tiphys/spec';
import { expect, test } from 'vitest';
import { differencesOf } from './differences.ts';
import { workflowOf } from './generate.ts';
import { documentPath, expectedDocument } from './intended.ts';
import { choices, recipeOf, shrink } from './recipe.ts';

test('the documented differences are the intended ones (run: npm run generate)', () => {
  expect(readFileSync(documentPath, 'utf8')).toBe(expectedDocument());
});

const recipes = Array.from({ length: 300 }, (_, seed) => recipeOf(seed));

test('generated workflows are valid, and follow from their seed', () => {
  const problems = recipes.flatMap((recipe) => {
    const { value, problems: malformed } = decode(workflowSchema, workflowOf(recipe));
    return [...malformed, ...validate(value, { getTemplate: () => undefined })];
  });
  expect(problems).toEqual([]);
  expect(recipeOf(7)).toEqual(recipes[7]);
});

test('300 seeds make every choice', () => {
  const made = new Set(recipes.flatMap(({ steps }) => steps.flatMap((step) => Object.entries(step).map(String))));
  const all = Object.entries(choices).flatMap(([choice, values]) => values.map((value) => `${choice},${value}`));
  expect(made).toEqual(new Set(all));
});

test('a recipe shrinks to what the difference needs', async () => {
  const recipe = { isDag: true, steps: [{ loop: 'withItems' }, { user: 1000, input: '/in', hook: 'exit' }, {}] };
  const differs = async ({ steps }) => steps.some(({ user, input }) => user && input);
  expect(await shrink(recipe, differs)).toEqual({ steps: [{ user: 1000, input: '/in' }] });
});

const ran = { 'a: phase': 'Succeeded', 'a: result': '1' };
const matches = [{ workflow: '"resource"', fact: ': result$', tiphys: '^2$' }];

test.each([
  { name: 'the same facts', tiphys: ran, argo: [ran], want: [] },
  { name: 'another value', tiphys: { ...ran, 'a: result': '2' }, argo: [ran], want: ['a: result'] },
  { name: 'a missing node', tiphys: {}, argo: [ran], want: ['a: phase'] },
  {
    name: 'what Argo does by chance',
    tiphys: { ...ran, 'a: result': '2' },
    argo: [ran, { ...ran, 'a: result': '3' }],
    want: [],
  },
  { name: 'what is intended', spec: { resource: {} }, tiphys: { ...ran, 'a: result': '2' }, argo: [ran], want: [] },
  {
    name: 'more than is intended',
    spec: { resource: {} },
    tiphys: { ...ran, 'a: result': '3' },
    argo: [ran],
    want: ['a: result'],
  },
])('$name gives $want', ({ spec = {}, tiphys, argo, want }) => {
  const outcomeOf = (facts) => ({ facts, messages: {} });
  const found = differencesOf({ workflow: { spec } }, outcomeOf(tiphys), argo.map(outcomeOf), [{ matches }]);
  expect(found.map(({ fact }) => fact)).toEqual(want);
});
