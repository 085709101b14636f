import { sh } from '../steps/templates.ts';

/** Templates that every workflow of `withMain` may call. `hold` and `instant` need no pod. */
const common = [
  { name: 'ok', container: sh('true') },
  { name: 'bad', container: sh('false') },
  { name: 'gate', container: sh('exit {{workflow.parameters.code}}') },
  { name: 'hold', suspend: {} },
  { name: 'instant', suspend: { duration: '0' } },
];

/** What a container needs at the `restricted` level. It is not set for the pod, so that it does not cover our own. */
export const restricted = {
  securityContext: {
    runAsNonRoot: true,
    runAsUser: 1000,
    allowPrivilegeEscalation: false,
    capabilities: { drop: ['ALL'] },
    seccompProfile: { type: 'RuntimeDefault' },
  },
};

interface MoreSpec {
  templates?: object[];
  [field: string]: unknown;
}

/** A workflow with this entry template. Its step `gate` fails until it is retried with `mended`. */
export function withMain(main: object, { templates = [], ...spec }: MoreSpec = {}) {
  return {
    spec: {
      entrypoint: 'main',
      arguments: { parameters: [{ name: 'code', value: '1' }] },
      templates: [{ name: 'main', ...main }, ...templates, ...common],
      ...spec,
    },
  };
}

export const mended = { parameters: ['code=0'] };

/** Steps one after another, from their names to their templates. */
export function inTurn(steps: Record<string, string>) {
  return { steps: Object.entries(steps).map(([name, template]) => [{ name, template }]) };
}

export const mutex = (name: string) => ({ synchronization: { mutexes: [{ name }] } });
