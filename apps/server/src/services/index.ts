import type { Operations } from '../operation.ts';
import { archiveService } from './archive/index.ts';
import { cronWorkflowService } from './cron-workflows.ts';
import { eventService } from './events/index.ts';
import { infoService } from './info.ts';
import { syncService } from './sync/index.ts';
import { clusterTemplateService, templateService } from './templates.ts';
import { workflowService } from './workflows/index.ts';

/** Every method that is served. The API's other methods answer Unimplemented. */
export const operations: Operations = {
  ...workflowService,
  ...templateService,
  ...clusterTemplateService,
  ...cronWorkflowService,
  ...archiveService,
  ...syncService,
  ...eventService,
  ...infoService,
};
