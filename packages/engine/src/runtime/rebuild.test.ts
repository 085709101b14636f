import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Stage } from '../testing/stage.ts';

const sometimes = (value) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary: value, weight: 1 });
const job = { image: 'i', command: ['exit', '0'] };
const leaves = [
  { name: 'flaky', retryStrategy: { limit: 1, backoff: { duration: '2s' } }, container: job },
  { name: 'locked', synchronization: { mutexes: [{ name: 'm' }] }, container: job },
];

const step = (callable) =>
  fc.record({
    template: fc.constantFrom('ok', 'ok', 'say', 'flaky', 'locked', ...callable),
    withItems: sometimes(fc.constant(['p', 'q'])),
    when: sometimes(fc.constantFrom('true', 'false')),
    continueOn: sometimes(fc.constant({ failed: true })),
    onExit: sometimes(fc.constant('ok')),
  });

const template = (name, callable) =>
  fc
    .record({
      steps: fc.array(fc.tuple(step(callable), fc.nat(15)), { minLength: 1, maxLength: 4 }),
      isDag: fc.boolean(),
      parallelism: sometimes(fc.integer({ min: 1, max: 2 })),
      failFast: sometimes(fc.constant(true)),
    })
    .map(({ steps, isDag, ...rest }) => {
      const named = steps.map(([each], index) => ({ ...each, name: `s${index}` }));
      const earlier = (index) =>
        named.filter((_, other) => other < index && steps[index][1] & (1 << other)).map((each) => each.name);
      const tasks = named.map((each, index) => ({ ...each, dependencies: earlier(index) }));
      const groups = [named.slice(0, 2), named.slice(2)].filter((group) => group.length > 0);
      return { name, ...rest, ...(isDag ? { dag: { tasks } } : { steps: groups }) };
    });

const workflow = fc
  .tuple(
    template('main', ['inner']),
    template('inner', []),
    sometimes(fc.integer({ min: 1, max: 3 })),
    sometimes(fc.constant('ok')),
  )
  .map(([main, inner, parallelism, onExit]) =>
    JSON.stringify({ parallelism, onExit, templates: [main, inner, ...leaves] }),
  );

test('after every event, the engine stores what a new one built from the last status would', async () => {
  const events = fc.array(fc.record({ pick: fc.nat(), code: fc.constantFrom(0, 0, 0, 1) }), {
    minLength: 40,
    maxLength: 40,
  });
  await fc.assert(
    fc.property(workflow, events, (spec, script) => {
      const [kept, rebuilt] = [false, true].map((rebuilds) => new Stage(JSON.parse(spec), { rebuilds }));
      expect(kept.status.message ?? '').not.toContain('invalid spec');
      for (const { pick, code } of script) {
        if (kept.status.finishedAt) break;
        const name = kept.live[pick % kept.live.length];
        for (const stage of [kept, rebuilt]) {
          if (name) stage.end(name, code);
          else stage.pass(2000);
        }
        expect(rebuilt.status).toEqual(kept.status);
        expect(rebuilt.live.toSorted()).toEqual(kept.live.toSorted());
      }
      expect(kept.play().status.finishedAt).toBeDefined();
    }),
    { seed: 1, numRuns: 150, endOnFailure: true },
  );
});
