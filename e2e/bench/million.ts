import { hugeWorkflow } from './million/huge-workflow.ts';
import { fanOut, standInStep } from './race/specs.ts';

export default hugeWorkflow({
  title: 'a loop',
  spec: (size) => fanOut(size, standInStep),
  nodeAt: (index) => `[0].step(${index}:${index})`,
});
