import { isFailure } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { collectGarbage } from './api/garbage-collector.ts';
import { ApiServer } from './api/server.ts';
import { forgetChunks } from './cluster/chunks.ts';
import { Controllers } from './cluster/controllers.ts';
import { runJobs } from './cluster/jobs.ts';
import { Kubelet } from './cluster/kubelet.ts';
import { LeaderOverlaps } from './cluster/leader-overlaps.ts';
import { Ledger } from './cluster/ledger.ts';
import { planIncidents } from './faults/incidents.ts';
import { FaultInjector } from './faults/injector.ts';
import { outcomeOf, unfinishedBusiness } from './invariants/convergence.ts';
import { checkEvidence } from './invariants/evidence.ts';
import { checkExtensions, notificationFaults } from './invariants/extensions.ts';
import { checkHolds } from './invariants/holds.ts';
import { checkLanguage, type Interpreted } from './invariants/language.ts';
import { checkLimits } from './invariants/limits.ts';
import { checkOrder } from './invariants/order.ts';
import { checkRepairs } from './invariants/repairs.ts';
import { checkRequests } from './invariants/requests.ts';
import { checkResults } from './invariants/results.ts';
import { checkTimers } from './invariants/timers.ts';
import { checkWorkers, workersLeft } from './invariants/workers.ts';
import { Owner } from './people/owner.ts';
import { Random } from './random.ts';
import { namespace, planOf, semaphores, type Scenario } from './scenario/plan.ts';
import type { Rule, Simulation } from './simulation.ts';
import { startOfTime, Timeline } from './timeline.ts';
import { describe } from './trace.ts';

export interface Violation {
  rule: Rule;
  evidence: string;
}

export interface RunOptions {
  seed: number;
  /** How many writes the undisturbed run made. Without it, this is that run. */
  disturbWithin?: number;
  trace?: (line: string) => void;
}

export interface RunResult {
  violation?: Violation;
  writes: number;
  interpreted: Interpreted;
  /** Of the workflows that nothing was done to that may change how they end. */
  outcomes: Map<string, Map<string, string>>;
}

/** A run ends when all is done and nothing has been written for this long. */
const quietMs = 8000;
/** Longer than any backoff or grace period: what is not done after such a silence never will be. */
const stuckMs = 150_000;
const mostWrites = 10_000;

/** Runs the scenario's workflows to their end in a new cluster. */
export async function runScenario(scenario: Scenario, options: RunOptions): Promise<RunResult> {
  let violation: Violation | undefined;
  const end = new AbortController();
  forgetChunks();
  const simulation = createSimulation(scenario, options, end.signal, (rule, evidence) => {
    if (!violation) simulation.note?.('VIOLATION', `${rule}: ${evidence}`);
    violation ??= { rule, evidence };
    simulation.timeline.stop();
  });
  const { server, timeline, random } = simulation;

  const limit = String(semaphores.limit);
  const data = { workflow: limit, template: limit, step: limit };
  server.create('kubectl', resources.configMaps, { metadata: { namespace, name: semaphores.configMap }, data });
  collectGarbage(server, (collect) => timeline.after(random.pick([5, 100, 2000]), collect));
  runJobs(simulation);
  const kubelet = new Kubelet(simulation);
  const controllers = new Controllers(simulation);
  const owners = Array.from(scenario.plans.values(), (plan) => new Owner(simulation, plan));
  if (options.disturbWithin) planIncidents(simulation, { controllers, kubelet, owners }, options.disturbWithin);

  const interpreted = checkLanguage(simulation);
  for (const check of [
    checkResults,
    checkOrder,
    checkEvidence,
    checkLimits,
    checkTimers,
    checkRequests,
    checkRepairs,
    checkHolds,
    checkExtensions,
    checkWorkers,
  ])
    check(simulation);
  const progress = stopWhenQuiet(simulation, owners);
  await timeline.run();

  const comparable = owners.flatMap(({ plan, latest, wasDiverted }) => {
    // A time to live can take a failed workflow before its owner has retried it.
    const mayHaveExpired =
      plan.workflow.spec.ttlStrategy && plan.retries.length > 0 && isFailure(latest?.status?.phase);
    const hasLostWorker = simulation.ledger.harmed.values().some(({ name }) => planOf(scenario, name) === plan);
    return latest && !wasDiverted && !hasLostWorker && !plan.dependsOnTiming && !mayHaveExpired ? [latest] : [];
  });
  const outcomes = new Map(
    comparable.map((workflow) => [
      planOf(scenario, workflow.metadata.name).workflow.metadata.name ?? '',
      outcomeOf(workflow),
    ]),
  );
  end.abort();
  return { violation, writes: progress.lastVersion, interpreted, outcomes };
}

function createSimulation(
  scenario: Scenario,
  { seed, disturbWithin, trace }: RunOptions,
  ended: AbortSignal,
  violate: Simulation['violate'],
): Simulation {
  const timeline = new Timeline();
  const random = new Random(seed);
  const server = new ApiServer(() => timeline.now);
  const note =
    trace &&
    ((who: string, text: string): void => {
      const lead = `${((timeline.now - startOfTime) / 1000).toFixed(3).padStart(8)}  ${who.padEnd(17)} `;
      trace(lead + text.replaceAll('\n', `\n${' '.repeat(lead.length + 2)}`));
    });
  server.onEveryWrite((write) => {
    if (write.resource !== resources.leases) note?.(write.by, describe(write));
  });
  const injector = new FaultInjector(random, timeline, disturbWithin !== undefined);
  return {
    scenario,
    random,
    timeline,
    server,
    ledger: new Ledger(server, scenario),
    injector,
    deliveries: [],
    ended,
    twoLeaders: new LeaderOverlaps(),
    call: { sentAt: 0, isAbandoned: false },
    note,
    violate,
  };
}

function stopWhenQuiet(simulation: Simulation, owners: readonly Owner[]): { lastVersion: number } {
  const { server, timeline, injector } = simulation;
  const progress = { lastVersion: 0, lastWriteAt: timeline.now };
  server.onEveryWrite(({ resource, at, version }) => {
    if (resource !== resources.leases) Object.assign(progress, { lastVersion: version, lastWriteAt: at });
    if (version > mostWrites) simulation.violate('convergence', 'the writes do not cease');
  });
  const look = (): void => {
    const silentMs = timeline.now - Math.max(progress.lastWriteAt, injector.calmFrom);
    if (silentMs < quietMs || owners.some(({ isBusy }) => isBusy))
      return void timeline.after(Math.max(quietMs - silentMs, 1000), look);
    const unfinished = [
      ...unfinishedBusiness(simulation),
      ...workersLeft(simulation),
      ...notificationFaults(simulation),
    ];
    if (unfinished.length === 0) timeline.stop();
    else if (silentMs > stuckMs) simulation.violate('convergence', unfinished.join('; '));
    else timeline.after(quietMs, look);
  };
  look();
  return progress;
}
