import { join } from 'node:path';
import { labels, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { installed, psql } from '../database/support.ts';
import { helm } from '../install/support.ts';
import { client, Sandbox, systemNamespace } from '../support/index.ts';
import { Ledger } from '../support/survive/ledger.ts';
import { rights } from '../support/survive/resources.ts';

const databaseSecret = 'argo-postgres-config';

/** A Helm release with a namespace and a database of its own, which can be replaced while workflows run. */
export class Installation implements AsyncDisposable {
  readonly home: Sandbox;
  readonly ledger: Ledger;

  constructor(home: Sandbox, ledger: Ledger) {
    this.home = home;
    this.ledger = ledger;
  }

  static async prepare(purpose: string): Promise<Installation> {
    const home = await new Sandbox(purpose, { rights }).create();
    const { data } = await client.get(resources.secrets, { namespace: systemNamespace, name: databaseSecret });
    await client.create(resources.secrets, { metadata: { namespace: home.name, name: databaseSecret }, data });
    await psql('postgres', `create database "${home.name}"`);
    return new Installation(home, await Ledger.start(home.name));
  }

  /** The keys of the ConfigMap, which every engine gets alike. */
  get config(): Record<string, unknown> {
    const postgresql = {
      host: `postgres.${systemNamespace}.svc.cluster.local`,
      port: 5432,
      database: this.home.name,
      tableName: 'argo_workflows',
      userNameSecret: { name: databaseSecret, key: 'username' },
      passwordSecret: { name: databaseSecret, key: 'password' },
    };
    return {
      instanceID: this.home.name,
      artifactRepository: installed.artifactRepository,
      persistence: { archive: true, nodeStatusOffLoad: true, postgresql },
    };
  }

  /** Installs or upgrades the chart of a `deploy` folder. */
  async install(deploy: string, images: Record<string, string>, replicas = 1): Promise<void> {
    const server = { secure: false, authModes: ['server'], secrets: [databaseSecret, 'my-minio-cred'] };
    const input = JSON.stringify({
      images,
      namespaced: true,
      installCRDs: false,
      config: this.config,
      server,
      controller: { replicas },
    });
    const release = ['tiphys', join(deploy, 'chart'), `--namespace=${this.home.name}`];
    await helm(['upgrade', '--install', ...release, '--values=-', '--wait', '--timeout=200s'], { input });
  }

  async uninstall(): Promise<void> {
    await helm([
      'uninstall',
      'tiphys',
      `--namespace=${this.home.name}`,
      '--ignore-not-found',
      '--wait',
      '--timeout=200s',
    ]);
  }

  submit(workflow: { metadata: object; spec: { arguments?: { parameters: object[] } } }): Promise<Workflow> {
    const { metadata, spec } = this.ledger.witness(workflow);
    spec.arguments?.parameters.push(...(workflow.spec.arguments?.parameters ?? []));
    return this.home.submit({ metadata: { ...metadata, labels: { [labels.instanceId]: this.home.name } }, spec });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.uninstall();
    await this.home.delete();
    await psql('postgres', `drop database "${this.home.name}" with (force)`);
  }
}
