import { methodNames, openApiDocument } from '@tiphys/api';
import { downloadRoutes } from './artifacts/download.ts';
import { uploadRoute } from './artifacts/upload.ts';
import type { Operations, Route } from './operation.ts';
import type { ServerOptions } from './options.ts';
import { previewRoutes } from './services/previews.ts';
import { tiphysVersion } from './version.ts';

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
    ...downloadRoutes,
    uploadRoute(options.maxUploadBytes),
  ];
}
