import { expect, test } from 'vitest';
import { workflowsToRun } from './from-template.ts';

const template = (kind, name, namespace) => ({ kind, template: { metadata: { name, namespace }, spec: {} } });
const build = template('WorkflowTemplate', 'build', 'team');
const shared = template('ClusterWorkflowTemplate', 'shared');

test.each([
  { name: 'a template alone', templates: [build], ref: { name: 'build' }, namespace: 'team' },
  {
    name: 'one of several',
    templates: [build, shared],
    from: 'cwftmpl/shared',
    ref: { name: 'shared', clusterScope: true },
  },
  { name: 'one in the cluster', templates: [], from: 'WorkflowTemplate/stored', ref: { name: 'stored' } },
])('$name is run by reference', ({ templates, from, ref, namespace = 'default' }) => {
  expect(workflowsToRun({ templates, workflows: [] }, from, 'default')).toMatchObject([
    { metadata: { generateName: `${ref.name}-`, namespace }, spec: { workflowTemplateRef: ref } },
  ]);
});

test.each([
  { templates: [], want: 'no Workflow and no template' },
  { templates: [build, shared], want: '--from: workflowtemplate/build, clusterworkflowtemplate/shared' },
  { templates: [], from: 'constructor/x', want: 'must be workflowtemplate/NAME' },
  { templates: [], from: 'build', want: 'must be workflowtemplate/NAME' },
  { templates: [build], workflows: [{}], from: 'wftmpl/build', want: 'Leave one out' },
])('it is refused with "$want"', ({ templates, workflows = [], from, want }) => {
  expect(() => workflowsToRun({ templates, workflows }, from, 'default')).toThrow(want);
});
