import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decode, kinds, readYaml } from '@tiphys/core';
import { repositoryRoot } from '@tiphys/scripts';
import { codeBlocks, manualPages } from '@tiphys/scripts/manual';
import { validate } from '@tiphys/spec';
import { expect, test } from 'vitest';

const pages = manualPages();
const blocks = codeBlocks();

function anchorsOf(text) {
  const headings = text.replaceAll(/^```.*?^```$/gms, '').matchAll(/^#+ (.*)$/gm);
  return Array.from(headings, ([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.for(pages)('the links of $page lead somewhere', ({ page, text }) => {
  const broken = Array.from(text.matchAll(/]\((?!\w+:)([^)#\s]*)(?:#([^)]+))?\)/g)).filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(repositoryRoot, target))) return true;
    return anchor && !anchorsOf(pages.find((each) => each.page === target).text).includes(anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.for(blocks.filter(({ language }) => language === 'yaml'))(
  'the YAML in $page, line $line, is valid',
  ({ text }) => {
    const value = readYaml(text);
    const templates = Array.isArray(value) && value.filter(({ name }) => name);
    const ofTemplates = {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'WorkflowTemplate',
      metadata: { name: 'a' },
      spec: { templates },
    };
    const resource = templates.length > 0 ? ofTemplates : value;
    expect(resource).toBeTypeOf('object');
    if (!resource.apiVersion?.startsWith('argoproj.io')) return;
    const { value: decoded, problems } = decode(kinds[resource.kind].schema, resource);
    // A page shows one object, and not the templates that it names.
    const faults = [...problems, ...validate(decoded, { getTemplate: () => undefined })];
    expect(faults.filter(({ message }) => !/WorkflowTemplate ".*" not found/.test(message))).toEqual([]);
  },
);
