// Generated from proto/ by `npm run generate`. Do not edit.
import { ArchivedWorkflowServiceService } from "./codecs/services/archive.ts";
import { ClusterWorkflowTemplateServiceService } from "./codecs/services/cluster_workflow_templates.ts";
import { CronWorkflowServiceService } from "./codecs/services/cron_workflows.ts";
import { EventServiceService } from "./codecs/services/events.ts";
import { InfoServiceService } from "./codecs/services/info.ts";
import { SyncServiceService } from "./codecs/services/sync.ts";
import { WorkflowTemplateServiceService } from "./codecs/services/workflow_templates.ts";
import { WorkflowServiceService } from "./codecs/services/workflows.ts";
export { ArchivedWorkflowServiceClient, type ArchivedWorkflowServiceServer } from "./codecs/services/archive.ts";
export { ClusterWorkflowTemplateServiceClient, type ClusterWorkflowTemplateServiceServer } from "./codecs/services/cluster_workflow_templates.ts";
export { CronWorkflowServiceClient, type CronWorkflowServiceServer } from "./codecs/services/cron_workflows.ts";
export { EventServiceClient, type EventServiceServer } from "./codecs/services/events.ts";
export { InfoServiceClient, type InfoServiceServer } from "./codecs/services/info.ts";
export { SyncServiceClient, type SyncServiceServer } from "./codecs/services/sync.ts";
export { WorkflowTemplateServiceClient, type WorkflowTemplateServiceServer } from "./codecs/services/workflow_templates.ts";
export { WorkflowServiceClient, type WorkflowServiceServer } from "./codecs/services/workflows.ts";

export const services = [ArchivedWorkflowServiceService, ClusterWorkflowTemplateServiceService, CronWorkflowServiceService, EventServiceService, InfoServiceService, SyncServiceService, WorkflowTemplateServiceService, WorkflowServiceService];
