import { resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import type { Operation } from '../../operation.ts';
import { FieldFilter } from '../fields.ts';
import { findWorkflow, withNodes } from './find.ts';

export const getWorkflow: Operation<'GetWorkflow'> = {
  access: (request) => may('get', resources.workflows, request),
  async run(request, call) {
    const fields = FieldFilter.parse(request.fields);
    const workflow = await findWorkflow(request, call);
    return fields.apply(fields.wants('status', 'nodes') ? withNodes(workflow) : workflow);
  },
};
