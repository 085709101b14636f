import { seconds } from './harness/benchmark.ts';
import { bareWorkflows } from './race/floor.ts';
import { race } from './race/race.ts';
import { single, standInStep } from './race/specs.ts';
import { timed, timingUnits } from './race/timing.ts';

export default race({
  title: (size) => `${size} one-step workflows, pods that never run`,
  size: 2000,
  async engine(track, size, name) {
    track.startStandIn('Succeeded');
    await track.warmUp(single(standInStep));
    const figures = await timed(() => track.run('many', single(standInStep), size), track.controller);
    const tidying = name === 'tiphys' && { 'clean-up afterwards': await seconds(() => track.tidied()) };
    await track.check('many', 1);
    return { ...figures, ...tidying };
  },
  async floor(track, size) {
    track.startStandIn('Succeeded');
    return bareWorkflows(track, size);
  },
  units: { ...timingUnits, 'clean-up afterwards': 's' },
  ratios: (table) => [table.speedUp(3), table.share('controller CPU', "Argo's best", 0.5)],
});
