import { join } from 'node:path';
import type { Exchange, Route } from '../operation.ts';
import type { ServerOptions } from '../options.ts';
import { Assets } from './assets.ts';
import { webPage } from './page.ts';
import { sessionRoutes } from './session.ts';

/** Argo's UI has these paths, and links to them exist. */
const sections = [
  'workflows',
  'archived-workflows',
  'workflow-templates',
  'cluster-workflow-templates',
  'cron-workflows',
  'workflow-event-bindings',
  'reports',
  'plugins',
  'widgets',
];
const pages = [
  '/',
  '/login',
  '/userinfo',
  '/apidocs',
  '/compare',
  '/new/*',
  ...sections.flatMap((name) => [`/${name}`, `/${name}/*`]),
];

/** The browser UI. Its files hold no data, so they are public; it reads all else from the API as its user. */
export function webRoutes(
  { baseHref: basePath, authMode: authModes }: Pick<ServerOptions, 'baseHref' | 'authMode'>,
  folder = process.env.TIPHYS_WEB_FOLDER ?? join(import.meta.dirname, 'web'),
): Route[] {
  const assets = new Assets(folder);
  async function sendPage({ reply }: Exchange): Promise<string> {
    const { html, policy } = webPage({ basePath, authModes, ...(await assets.entry()) });
    reply.type('text/html; charset=utf-8').header('Content-Security-Policy', policy);
    return html;
  }
  const get = (path: string, handle: (exchange: Exchange) => unknown): Route => ({
    verb: 'GET',
    path,
    access: 'public',
    handle,
  });

  // People type the base path without its last slash.
  const bareBase = basePath.slice(0, -1);
  const isOwnRoute = bareBase !== '' && !pages.includes(bareBase);
  return [
    ...pages.map((path) => get(path, sendPage)),
    ...(isOwnRoute ? [get(bareBase, ({ reply }) => reply.redirect(basePath))] : []),
    get('/assets/:file', (exchange) => assets.send(exchange)),
    ...sessionRoutes(basePath),
  ];
}
