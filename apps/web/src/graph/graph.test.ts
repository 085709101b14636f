import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addArtifacts } from './artifact-boxes.ts';
import { criticalPath } from './critical-path.ts';
import { edgesWithin, isDrawnAsBox, neighbourOf } from './geometry.ts';
import { layOut } from './layout.ts';
import { pictureOf } from './picture.ts';
import { structureOf } from './structure.ts';
import { rowsOf, ticksOf } from './timeline-rows.ts';

/** Each row is a name, which is also the ID, a type, the children and further fields. */
function nodesFrom(...rows) {
  const entries = rows.map(([name, type, children, more]) => {
    const boundaryID = name === 'w' || name === 'w.onExit' ? undefined : 'w';
    const displayName = name.split('.').at(-1);
    return [name, { id: name, name, displayName, type, phase: 'Succeeded', children, boundaryID, ...more }];
  });
  return Object.fromEntries(entries);
}

function drawn(nodes, { unfolded = [], chosenId } = {}) {
  const { boxes, next } = pictureOf(structureOf(nodes), { unfolded: new Set(unfolded), chosenId });
  const nameOf = (id) => {
    const { kind, fold, hidden } = boxes.get(id);
    return kind === 'fold' ? `${fold.label}×${hidden.length}` : kind === 'junction' ? '·' : id;
  };
  return [...next].flatMap(([from, targets]) => [...targets].map((to) => `${nameOf(from)} > ${nameOf(to)}`)).sort();
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const retried = { nodeFlag: { retried: true } };

function loop(count, more = () => ({})) {
  const members = times(count, (index) => `w.each(${index}:a.b(c))`);
  return nodesFrom(
    ['w', 'DAG', ['w.each']],
    ['w.each', 'TaskGroup', members],
    ...members.map((name, index) => [name, 'Pod', ['w.last'], more(index)]),
    ['w.last', 'Pod'],
  );
}

describe('the picture', () => {
  test.each([
    {
      name: 'leaves out a group with one side',
      nodes: nodesFrom(
        ['w', 'Steps', ['w[0]']],
        ['w[0]', 'StepGroup', ['w[0].a', 'w[0].b']],
        ['w[0].a', 'Pod'],
        ['w[0].b', 'Pod'],
      ),
      want: ['w > w[0].a', 'w > w[0].b'],
    },
    {
      name: 'joins many to many at one point',
      nodes: nodesFrom(
        ['w.a', 'Pod', ['w[1]']],
        ['w.b', 'Pod', ['w[1]']],
        ['w[1]', 'StepGroup', ['w[1].c', 'w[1].d']],
        ['w[1].c', 'Pod'],
        ['w[1].d', 'Pod'],
      ),
      want: ['w.a > ·', 'w.b > ·', '· > w[1].c', '· > w[1].d'],
    },
    {
      name: 'shows a loop that could not be expanded',
      nodes: nodesFrom(['w', 'DAG', ['w.each']], ['w.each', 'TaskGroup', [], { phase: 'Error' }]),
      want: ['w > w.each'],
    },
    {
      name: 'draws attempts as their step',
      nodes: nodesFrom(
        ['w', 'DAG', ['w.a']],
        ['w.a', 'Retry', ['w.a(0)', 'w.a(1)']],
        ['w.a(0)', 'Pod', [], retried],
        ['w.a(1)', 'Pod', ['w.b'], retried],
        ['w.b', 'Pod'],
      ),
      want: ['w > w.a', 'w.a > w.b'],
    },
    {
      name: 'puts the exit handler last',
      nodes: nodesFrom(['w.onExit', 'Pod'], ['w', 'DAG', ['w.a']], ['w.a', 'Pod']),
      want: ['w > w.a', 'w.a > w.onExit'],
    },
    { name: 'folds a large loop', nodes: loop(9), want: ['each×9 > w.last', 'w > each×9'] },
    {
      name: 'folds many steps that run side by side',
      nodes: nodesFrom(
        ['w', 'DAG', times(25, (index) => `w.t${index}`)],
        ...times(25, (index) => [`w.t${index}`, 'Pod']),
      ),
      want: ['w > Parallel steps×25'],
    },
    {
      name: "folds a loop among steps with its members' own steps and hooks, and not its neighbour",
      nodes: nodesFrom(
        ['w', 'Steps', ['w[0]']],
        ['w[0]', 'StepGroup', ['w[0].other', ...times(9, (index) => `w[0].each(${index}:x)`)]],
        ['w[0].other', 'Pod'],
        ...times(9, (index) => `w[0].each(${index}:x)`).flatMap((name) => [
          [name, 'DAG', [`${name}.inner`]],
          [`${name}.inner`, 'Pod', [`${name}.onExit`], { boundaryID: name }],
          [`${name}.onExit`, 'Pod'],
        ]),
      ),
      want: ['w > each×9', 'w > w[0].other'],
    },
  ])('$name', ({ nodes, want }) => {
    expect(drawn(nodes)).toEqual(want);
  });

  test('keeps three failures and the chosen member beside their fold', () => {
    const nodes = loop(100, (index) => (index >= 90 ? { phase: 'Failed' } : {}));
    expect(drawn(nodes, { chosenId: 'w.each(7:a.b(c))' }).filter((edge) => edge.startsWith('w >'))).toEqual([
      'w > each×96',
      ...[7, 90, 91, 92].map((index) => `w > w.each(${index}:a.b(c))`),
    ]);
  });

  test('shows every member of a small or an unfolded loop', () => {
    expect(drawn(loop(8))).toHaveLength(16);
    expect(drawn(loop(9), { unfolded: ['w.each(0:a.b(c))+'] })).toHaveLength(18);
  });
});

const laidOut = (nodes) => layOut(pictureOf(structureOf(nodes), { unfolded: new Set() }));

describe('the layout', () => {
  const edges = fc.array(fc.tuple(fc.nat(19), fc.nat(19)), { maxLength: 60 });
  const graphOf = (pairs) =>
    nodesFrom(
      ...times(20, (index) => [`n${index}`, 'Pod', pairs.filter(([from]) => from === index).map(([, to]) => `n${to}`)]),
    );

  test('has every box once and apart from the others, even for a corrupt status with cycles', async () => {
    const property = fc.property(edges, (pairs) => {
      const { places, width, height } = laidOut(graphOf(pairs));
      const boxes = places.filter(isDrawnAsBox);
      const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height;
      expect(boxes).toHaveLength(20);
      expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
      expect(boxes.every(({ x, y }) => x > 0 && x < width && y > 0 && y < height)).toBe(true);
    });
    await fc.assert(property, { seed: 1 });
  });

  test('puts each step below those that it follows', async () => {
    const property = fc.property(edges, (pairs) => {
      const forward = pairs.filter(([from, to]) => from < to);
      const tops = new Map(laidOut(graphOf(forward)).places.map(({ box, y }) => [box?.id, y]));
      expect(forward.filter(([from, to]) => tops.get(`n${from}`) >= tops.get(`n${to}`))).toEqual([]);
    });
    await fc.assert(property, { seed: 2 });
  });

  test('centres a diamond, and the arrow keys move through it', () => {
    const { places } = laidOut(
      nodesFrom(['w', 'DAG', ['a', 'b']], ['a', 'Pod', ['c']], ['b', 'Pod', ['c']], ['c', 'Pod']),
    );
    const [top, a, b, bottom] = places;
    expect([top.x, bottom.x]).toEqual([(a.x + b.x) / 2, (a.x + b.x) / 2]);
    const keys = ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp', 'x'];
    expect(keys.map((key) => neighbourOf(places, a, key))).toEqual([b, undefined, bottom, top, undefined]);
  });

  test('of a long chain, only the edges in view are drawn', () => {
    const { places } = laidOut(nodesFrom(...times(20_000, (index) => [`n${index}`, 'Pod', [`n${index + 1}`]])));
    expect(edgesWithin(places, { left: 0, top: 0, width: 500, height: 400 }).match(/M/g)).toHaveLength(4);
  });
});

describe('the timeline', () => {
  const during = (from, to) => ({
    startedAt: `2026-01-01T00:00:${from}Z`,
    finishedAt: to && `2026-01-01T00:00:${to}Z`,
  });
  const outline = (nodes, unfolded = []) =>
    rowsOf(structureOf(nodes), new Set(unfolded)).map(({ depth, label }) => ' '.repeat(depth) + label);

  test('nests steps in the order of their start, and hides a sole attempt', () => {
    const nodes = nodesFrom(
      ['w', 'DAG', ['w.late', 'w.early'], during(10)],
      ['w.late', 'Retry', ['w.late(0)'], during(30)],
      ['w.late(0)', 'Pod', [], retried],
      ['w.early', 'Retry', ['w.early(0)', 'w.early(1)'], during(20)],
      ['w.early(0)', 'Pod', [], retried],
      ['w.early(1)', 'Pod', [], retried],
    );
    expect(outline(nodes)).toEqual(['w', ' early', '  early(0)', '  early(1)', ' late']);
  });

  test('gives a fold one row that spans its members', () => {
    const nodes = loop(9, (index) => during(10 + index, 40 - index));
    const { start, end } = rowsOf(structureOf(nodes), new Set()).find(({ fold }) => fold);
    expect(end - start).toBe(30_000);
    expect(outline(nodes)).toEqual(['w', ' each', ' last']);
    expect(outline(nodes, ['w.each(0:a.b(c))+'])).toHaveLength(12);
  });

  test.each([
    [1, [0]],
    [50, [0, 10, 20, 30, 40]],
    [400_000, [0, 86_400, 172_800, 259_200, 345_600]],
  ])('marks round times within %i s', (span, want) => {
    expect(ticksOf(span * 1000).map((ms) => ms / 1000)).toEqual(want);
  });
});

test('an artifact lies between the step that makes it and those that read it', () => {
  const artifacts = (...all) => ({ artifacts: all.map(([name, key, path]) => ({ name, path, s3: { key } })) });
  const structure = structureOf(
    nodesFrom(
      ['w', 'DAG', ['w.a']],
      [
        'w.a',
        'Pod',
        ['w.b'],
        {
          inputs: artifacts(['seed', 'given']),
          outputs: artifacts(['dir', 'k/dir', '/d'], ['main-logs', 'k/main.log']),
        },
      ],
      ['w.b', 'Pod', [], { inputs: artifacts(['part', 'k/dir/x']) }],
    ),
  );
  const picture = pictureOf(structure, { unfolded: new Set() });
  addArtifacts(picture, structure);
  const edges = [...picture.next].flatMap(([from, targets]) => [...targets].map((to) => `${from} > ${to}`));
  expect(edges.sort()).toEqual([
    'w > w.a',
    'w.a > w.a/outputs/dir',
    'w.a > w.b',
    'w.a/inputs/seed > w.a',
    'w.a/outputs/dir > w.b',
  ]);
});

describe('the critical path', () => {
  const at = (second) => new Date(second * 1000).toISOString();
  const ran = (from, to, more = {}) => ({
    startedAt: at(from),
    finishedAt: to === undefined ? undefined : at(to),
    ...more,
  });
  test.each([
    {
      name: 'takes the dependency that ended last',
      rows: [
        ['w', 'DAG', ['w.a', 'w.b']],
        ['w.a', 'Pod', ['w.c'], ran(0, 10)],
        ['w.b', 'Pod', ['w.c'], ran(0, 30)],
        ['w.c', 'Pod', [], ran(30, 35)],
      ],
      want: ['w.b', 'w.c'],
    },
    {
      name: 'leads through groups and skipped steps to what still runs',
      rows: [
        ['w', 'Steps', ['w.a']],
        ['w.a', 'Pod', ['w[1]'], ran(0, 10)],
        ['w[1]', 'StepGroup', ['w.s']],
        ['w.s', 'Skipped', ['w.b'], ran(10, 10)],
        ['w.b', 'Pod', [], ran(10)],
      ],
      want: ['w.a', 'w.b'],
    },
    {
      name: 'has every attempt',
      rows: [
        ['w', 'DAG', ['w.r']],
        ['w.r', 'Retry', ['w.r(0)', 'w.r(1)']],
        ['w.r(0)', 'Pod', [], ran(0, 5, retried)],
        ['w.r(1)', 'Pod', ['w.z'], ran(60, 70, retried)],
        ['w.z', 'Pod', [], ran(70, 80)],
      ],
      want: ['w.r(0)', 'w.r(1)', 'w.z'],
    },
    {
      name: 'follows a limit on parallelism, and reaches the exit handler',
      rows: [
        ['w', 'DAG', ['w.a', 'w.b']],
        ['w.a', 'Pod', [], ran(0, 10)],
        ['w.b', 'Pod', [], ran(10, 20)],
        ['w.onExit', 'Pod', [], ran(21, 25)],
      ],
      want: ['w.a', 'w.b', 'w.onExit'],
    },
    {
      name: 'passes over a daemon',
      rows: [
        ['w', 'DAG', ['w.daemon']],
        ['w.daemon', 'Pod', ['w.a'], ran(0, 22)],
        ['w.a', 'Pod', [], ran(5, 20)],
      ],
      want: ['w.a'],
    },
  ])('$name', ({ rows, want }) => {
    const path = criticalPath(structureOf(nodesFrom(...rows)), ({ name }) => name === 'w.daemon');
    expect(path.map(({ name }) => name)).toEqual(want);
  });
});
