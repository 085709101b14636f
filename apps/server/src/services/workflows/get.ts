import { resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import type { Operation } from '../../operation.ts';
import { FieldFilter } from '../fields.ts';
import { withWantedNodes } from './chunks.ts';
import { findWorkflow } from './find.ts';

export const getWorkflow: Operation<'GetWorkflow'> = {
  access: (request) => may('get', resources.workflows, request),
  async run(request, call) {
    const fields = FieldFilter.parse(request.fields);
    const workflow = await findWorkflow(request, call);
    return fields.apply(await withWantedNodes(workflow, fields, call));
  },
};
