import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resources } from '@tiphys/kube';
import { client } from '../cluster.ts';
import { eventually } from '../eventually.ts';
import { watchUntil } from '../wait.ts';

export interface Entry {
  step: string;
  event: 'arrived' | 'passed';
}

/** The test's side of ledger.mjs. */
export class Ledger {
  /** Where steps reach it. */
  readonly url: string;
  readonly #proxy: string;

  constructor(namespace: string, address: string) {
    this.url = `http://${address}:8080`;
    this.#proxy = `/api/v1/namespaces/${namespace}/pods/ledger:8080/proxy`;
  }

  static async start(namespace: string): Promise<Ledger> {
    const source = readFileSync(join(import.meta.dirname, 'ledger.mjs'), 'utf8');
    const container = {
      name: 'main',
      image: 'node:24-slim',
      command: ['node', '--input-type=module', '--eval', source],
      readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1, failureThreshold: 600 },
    };
    // It must outlive the workers, which tests drain.
    const controlPlane = 'node-role.kubernetes.io/control-plane';
    const place = { nodeSelector: { [controlPlane]: '' }, tolerations: [{ key: controlPlane, operator: 'Exists' }] };
    const spec = { restartPolicy: 'Never', containers: [container], ...place };
    await client.create(resources.pods, { metadata: { namespace, name: 'ledger' }, spec });
    const address = await watchUntil(
      resources.pods,
      { namespace, fieldSelector: 'metadata.name=ledger' },
      ([pod]) => pod?.status?.containerStatuses?.[0]?.ready && pod.status.podIP,
    );
    return new Ledger(namespace, address);
  }

  /** The workflow, with this ledger's address as its parameter. */
  witness<T extends { spec: object }>(workflow: T): T {
    return {
      ...workflow,
      spec: { ...workflow.spec, arguments: { parameters: [{ name: 'ledger', value: this.url }] } },
    };
  }

  async open(gate: string): Promise<void> {
    await client.request({ path: `${this.#proxy}/open/${gate}` });
  }

  async openWhenApiIsDown(gate: string): Promise<void> {
    await client.request({ path: `${this.#proxy}/open-when-api-is-down/${gate}` });
  }

  entries(): Promise<Entry[]> {
    return client.request({ path: `${this.#proxy}/entries` });
  }

  /** Every step that has arrived, sorted, and as often as it did. */
  async arrivals(): Promise<string[]> {
    const entries = await this.entries();
    return entries.flatMap(({ step, event }) => (event === 'arrived' ? [step] : [])).sort();
  }

  async arrivalsOf(workflow: string): Promise<string[]> {
    return (await this.arrivals()).filter((step) => step.startsWith(`${workflow}.`));
  }

  async waitForArrival(...steps: string[]): Promise<void> {
    await eventually(async () => {
      const arrived = new Set(await this.arrivals());
      const missing = steps.filter((step) => !arrived.has(step));
      if (missing.length > 0) throw new Error(`These steps have not reached the ledger: ${missing.join(', ')}`);
    });
  }
}
