import { hugeWorkflow } from './million/huge-workflow.ts';
import { standInStep } from './race/specs.ts';

/** The members of each of the two inner loops. */
const width = 100;
const loop = (name: string, template: string, count: number) => [[{ name, template, withSequence: { count } }]];
const member = (name: string, index: number): string => `[0].${name}(${index}:${index})`;

export default hugeWorkflow({
  title: 'three nested loops',
  spec(size) {
    const templates = [
      { name: 'main', steps: loop('outer', 'middle', size / width ** 2) },
      { name: 'middle', steps: loop('middle', 'inner', width) },
      { name: 'inner', steps: loop('step', 'step', width) },
      { name: 'step', ...standInStep },
    ];
    return { entrypoint: 'main', templates };
  },
  nodeAt: (index) =>
    member('outer', Math.floor(index / width ** 2)) +
    member('middle', Math.floor(index / width) % width) +
    member('step', index % width),
});
