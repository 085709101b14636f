/** The apps that have an image. */
export const apps = ['controller', 'executor', 'agent', 'server'] as const;

export type App = (typeof apps)[number];

export interface Definition {
  /** Sets of Debian packages from `tools.js`, on top of Node. */
  packages?: 'git-root'[];
  /** The apps whose built code it holds, by folder. */
  bundles: Record<string, string>;
  scripts?: Record<string, string>;
  /** The controller hands these to step pods, so it carries one for each architecture. */
  hasLaunchers?: boolean;
  env?: Record<string, string>;
}

export const appUser = 8737;

/** Debian's Node trusts the authorities that OpenSSL finds. */
export const nodeEnvironment = { SSL_CERT_FILE: '/etc/ssl/certs/ca-certificates.crt' };

export const everyImage = {
  entrypoint: ['node', '/app/main.mjs'],
  user: `${appUser}:${appUser}`,
  env: { ...nodeEnvironment, NODE_ENV: 'production' },
};

/** What each image holds and sets. The arguments say where it is published, as `REPOSITORY/APP:TAG`. */
export function definitions(repository: string, tag: string): Record<App, Definition> {
  return {
    controller: {
      bundles: { '/app': 'controller' },
      // Argo's manifests and chart start the controller by this name.
      scripts: { '/usr/local/bin/workflow-controller': "#!/usr/bin/node\nimport('/app/main.mjs');\n" },
      hasLaunchers: true,
      env: {
        // For manifests that do not name the other images.
        ARGO_EXECUTOR_IMAGE: `${repository}/executor:${tag}`,
        ARGO_AGENT_IMAGE: `${repository}/agent:${tag}`,
        // V8 would size its young generation by the node's memory, and keep it after a burst.
        NODE_OPTIONS: '--max-semi-space-size=8',
      },
    },
    executor: {
      packages: ['git-root'],
      bundles: { '/app': 'executor' },
      // A small young generation frees an artifact's spent buffers sooner.
      env: { NODE_OPTIONS: '--max-semi-space-size=1' },
    },
    agent: { bundles: { '/app': 'agent' } },
    server: { bundles: { '/app': 'server', '/app/web': 'web' } },
  };
}
