import { methodNames, openApiDocument } from '@tiphys/api';
import { tiphysVersion } from '@tiphys/core';
import { contentRoutes } from './artifacts/contents.ts';
import { downloadRoutes } from './artifacts/download.ts';
import { uploadRoute } from './artifacts/upload.ts';
import { ApiError } from './errors.ts';
import type { Operations, Route } from './operation.ts';
import type { ServerOptions } from './options.ts';
import { argoEventsRoutes } from './services/argo-events/index.ts';
import { backfillRoute } from './services/backfill.ts';
import { pluginsRoute } from './services/plugins.ts';
import { previewRoutes } from './services/previews.ts';
import { rightsRoutes } from './services/rights.ts';
import { workflowRoutes } from './services/workflows/plain-routes.ts';

export const withoutSignOn: Route[] = ['redirect', 'callback'].map((step) => ({
  verb: 'GET',
  path: `/oauth2/${step}`,
  access: 'public',
  handle() {
    throw new ApiError('Unimplemented', 'Sign-on is off. Start the server with --auth-mode=sso.');
  },
}));

/** Every route outside the gRPC services. */
export function plainRoutes(options: ServerOptions, operations: Operations): Route[] {
  const implemented = methodNames.filter((name) => operations[name]);
  const openApi = JSON.stringify(openApiDocument(implemented, { version: tiphysVersion, basePath: options.baseHref }));
  return [
    {
      verb: 'GET',
      path: '/openapi.json',
      access: 'public',
      handle: ({ reply }) => reply.type('application/json').send(openApi),
    },
    ...previewRoutes,
    ...workflowRoutes,
    ...rightsRoutes,
    pluginsRoute,
    backfillRoute,
    ...argoEventsRoutes,
    ...downloadRoutes,
    ...contentRoutes,
    uploadRoute(options.maxUploadBytes),
  ];
}
