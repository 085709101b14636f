import type { ArchiveQuery } from '@tiphys/archive';
import { completed, serverKinds, startServer, type ServerKind } from '@tiphys/archive/testing';
import { parseLabelSelector } from '@tiphys/core';
import { median, repeat, seconds, type Benchmark, type Measurement } from './harness/benchmark.ts';

const pageSize = 50;
const queries: Record<string, ArchiveQuery> = {
  'namespace and label': { namespace: 'ns-3', labels: parseLabelSelector('team=t1') },
  'label, all namespaces': { labels: parseLabelSelector('team=t1,!absent') },
  'namespace and name prefix': { namespace: 'ns-3', names: [{ filter: 'Prefix', text: 'job2-' }] },
};

/** Rows over 10 namespaces, 7 teams and 3 name prefixes, one started each minute. */
function filling(kind: ServerKind, rows: number): string[] {
  const isPostgres = kind === 'postgresql';
  const digits = Array.from({ length: 10 }, (_, digit) => `select ${digit} d`).join(' union all ');
  const places = [1, 10, 100, 1000, 10_000, 100_000];
  const value = places.map((place) => `p${place}.d * ${place}`).join(' + ');
  const tables = places.map((place) => `(${digits}) p${place}`).join(', ');
  // MySQL has nothing that generates a series.
  const numbers = `(select ${value} + 1 seq from ${tables} where ${value} < ${rows} order by 1) numbers`;
  const time = `timestamp '2026-01-01 00:00:00' + ${isPostgres ? "seq * interval '1 minute'" : 'interval seq minute'}`;
  const uid = "reverse(lpad(concat('', seq), 32, '0'))";
  return [
    `insert into argo_archived_workflows
      (clustername, instanceid, uid, name, namespace, phase, creationtimestamp, startedat, finishedat, workflow)
      select 'default', '', ${uid}, concat('job', seq % 3, '-', seq), concat('ns-', seq % 10), 'Succeeded',
        ${time}, ${time}, ${time}, '${JSON.stringify(completed('job'))}' from ${numbers}`,
    `insert into argo_archived_workflows_labels (clustername, uid, name, value)
      select 'default', ${uid}, 'team', concat('t', seq % 7) from ${numbers} order by 2`,
    isPostgres ? 'vacuum analyze' : 'analyze table argo_archived_workflows, argo_archived_workflows_labels',
  ];
}

async function measure(kind: ServerKind): Promise<Measurement[]> {
  const server = await startServer(kind);
  try {
    const archives = [];
    for (const rows of [20_000, 200_000]) {
      const database = await server.createDatabase();
      const persistence = await database.open(() => ({ persistence: database.config })).persistence();
      await persistence.prepare();
      for (const statement of filling(kind, rows)) await database.query(statement);
      archives.push(persistence.archive);
    }

    const measurements: Measurement[] = [];
    for (const [name, query] of Object.entries(queries)) {
      const [small = [], large = []] = [[], []] as number[][];
      // In turns, so that a busy moment slows both sizes.
      for (let turn = 0; turn < 30; turn++) {
        for (const [index, archive] of archives.entries()) {
          const firstPage = async (): Promise<void> => {
            if ((await archive.list(query, { limit: pageSize })).length < pageSize) throw new Error('A short page');
          };
          (index === 0 ? small : large).push(1000 * Math.min(...(await repeat(2, () => seconds(firstPage)))));
        }
      }
      const samples = [median(large) / median(small)];
      measurements.push(
        { name: `${kind}, ${name}: 200,000 rows`, unit: 'ms', samples: large },
        { name: `${kind}, ${name}: against 20,000`, unit: 'x', samples, target: { atMost: 2 } },
      );
    }
    return measurements;
  } finally {
    await server.stop();
  }
}

export default {
  description: 'the first page of a filtered archive list, with 200,000 rows against 20,000',
  async run() {
    const measurements: Measurement[] = [];
    for (const kind of serverKinds) measurements.push(...(await measure(kind)));
    return measurements;
  },
} satisfies Benchmark;
