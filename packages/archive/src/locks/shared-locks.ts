import type { LockDatabaseConfig, Settlement, SharedClaim } from '@tiphys/core';
import { sql } from 'kysely';
import type { Connection } from '../sql/connection.ts';
import { sqlTime, type Fragment } from '../sql/dialect.ts';
import type { QueryRunner } from '../sql/query-runner.ts';
import type { LockTables } from './schema.ts';
import { whoseTurn, type LockRow } from './turns.ts';

/** Rows in one statement, well below the number of values that PostgreSQL takes. */
const batch = 1000;

/** Mutexes and semaphores that several controllers share. Each controller writes only its own rows. */
export class SharedLocks {
  readonly #connection: Connection;
  readonly #tables: LockTables;
  readonly #controller: string;
  readonly #inactiveMs: number;

  constructor(connection: Connection, tables: LockTables, config: LockDatabaseConfig) {
    this.#connection = connection;
    this.#tables = tables;
    this.#controller = config.controllerName;
    this.#inactiveMs = (config.inactiveControllerSeconds || 300) * 1000;
  }

  /** Tells the others that this controller's waiting claims still count. */
  async beat(now: number): Promise<void> {
    const touch = { column: 'time', value: sqlTime(now) };
    await this.#connection.use((runner) =>
      runner.run(sql`insert into ${this.#tables.controller} (controller, time)
        values (${this.#controller}, ${touch.value}) ${runner.dialect.onDuplicate(['controller'], touch)}`),
    );
  }

  /**
   * Makes this controller's rows say exactly what `claims` do, and grants what can be granted. It is safe to repeat.
   * Replicas have one name, so each keeps to the holders that it `owns`.
   */
  settle(
    claims: readonly SharedClaim[],
    now: number,
    owns: (holder: string) => boolean = () => true,
  ): Promise<Settlement> {
    const wanted = [...new Set(claims.flatMap(({ isHeld, locks }) => (isHeld ? [] : locks)))].sort();
    return this.#connection.use((pool) =>
      pool.transaction(async (runner) => {
        const guarded = await this.#guard(runner, wanted, now);
        const alreadyHeld = await this.#publish(runner, claims, owns);
        if (wanted.length === 0) return { granted: [], undefinedLocks: [] };

        const limits = await this.#limits(runner, wanted);
        const available = new Map([...limits].filter(([name]) => guarded.has(name)));
        const granted = whoseTurn(await this.#lines(runner, wanted, now), available, this.#controller).filter(owns);
        for (const holders of batches(granted)) {
          await runner.run(sql`update ${this.#tables.state} set held = true
            where controller = ${this.#controller} and workflowkey in (${sql.join(holders)})`);
        }
        await runner.run(sql`delete from ${this.#tables.lock} where controller = ${this.#controller}`);
        return { granted: [...alreadyHeld, ...granted], undefinedLocks: wanted.filter((name) => !limits.has(name)) };
      }),
    );
  }

  /**
   * Takes the right to grant each lock, which is a row in the lock table. Ours never outlives its transaction, so others
   * wait for it on the primary key. Argo commits its row, and such a lock is left for the next round.
   */
  async #guard(runner: QueryRunner, names: readonly string[], now: number): Promise<Set<string>> {
    const { lock } = this.#tables;
    if (names.length === 0) return new Set();
    await runner.run(sql`delete from ${lock} where time < ${sqlTime(now - this.#inactiveMs)}`);
    const rows = names.map((name) => sql`(${name}, ${this.#controller}, ${sqlTime(now)})`);
    await runner.run(
      sql`insert into ${lock} (name, controller, time) values ${sql.join(rows)} ${runner.dialect.onDuplicate(['name'])}`,
    );
    const own = await runner.rows<{ name: string }>(
      sql`select name from ${lock} where controller = ${this.#controller}`,
    );
    return new Set(own.map(({ name }) => name));
  }

  /** Returns the waiting holders that the table shows as holding, as it does when the reply to a grant was lost. */
  async #publish(
    runner: QueryRunner,
    claims: readonly SharedClaim[],
    owns: (holder: string) => boolean,
  ): Promise<string[]> {
    const { state } = this.#tables;
    const stored = await runner.rows<LockRow>(
      sql`select name, workflowkey, held from ${state} where controller = ${this.#controller}`,
    );
    const unclaimed = Map.groupBy(
      stored.filter(({ workflowkey }) => owns(workflowkey)),
      ({ workflowkey }) => workflowkey,
    );
    const alreadyHeld: string[] = [];
    const added: Fragment[] = [];
    for (const { holder, locks, isHeld, priority, createdAt } of claims) {
      const rows = unclaimed.get(holder) ?? [];
      const isSame = rows.length === locks.length && rows.every(({ name }) => locks.includes(name));
      const heldRows = rows.filter(({ held }) => held).length;
      if (isSame && (heldRows === rows.length || (heldRows === 0 && !isHeld))) {
        unclaimed.delete(holder);
        if (heldRows > 0 && !isHeld) alreadyHeld.push(holder);
      } else {
        const rest = [holder, this.#controller, isHeld, priority, sqlTime(createdAt)];
        added.push(...locks.map((name) => sql`(${sql.join([name, ...rest])})`));
      }
    }
    for (const holders of batches([...unclaimed.keys()])) {
      await runner.run(
        sql`delete from ${state} where controller = ${this.#controller} and workflowkey in (${sql.join(holders)})`,
      );
    }
    // To MySQL, names that differ only in case are duplicates.
    const onDuplicate = runner.dialect.onDuplicate(['name', 'workflowkey', 'controller']);
    for (const rows of batches(added)) {
      await runner.run(
        sql`insert into ${state} (name, workflowkey, controller, held, priority, time) values ${sql.join(rows)} ${onDuplicate}`,
      );
    }
    return alreadyHeld;
  }

  async #limits(runner: QueryRunner, names: readonly string[]): Promise<Map<string, number>> {
    const rows = await runner.rows<{
      name: string;
      sizelimit: number;
    }>(sql`select name, sizelimit from ${this.#tables.limit}
      where sizelimit is not null and name in (${sql.join(names.map((name) => name.slice('sem/'.length)))})`);
    const limits = new Map(rows.map(({ name, sizelimit }) => [`sem/${name}`, sizelimit]));
    for (const name of names) if (name.startsWith('mtx/')) limits.set(name, 1);
    return limits;
  }

  /** A silent controller loses its places in line, but never what it holds. */
  #lines(runner: QueryRunner, names: readonly string[], now: number): Promise<LockRow[]> {
    const { state, controller } = this.#tables;
    return runner.rows(sql`select name, workflowkey, controller, held from ${state}
      where name in (${sql.join(names)}) and (held or controller = ${this.#controller} or controller in
        (select controller from ${controller} beats where beats.time >= ${sqlTime(now - this.#inactiveMs)}))
      order by priority desc, time, workflowkey, controller`);
  }
}

function* batches<T>(items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += batch) yield items.slice(start, start + batch);
}
