import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StepRuntime } from '@tiphys/engine';
import type { Flags } from './flags.ts';

const architectures = ['amd64', 'arm64'];

export async function loadStepRuntime({ executorImage, launcherFolder }: Flags): Promise<StepRuntime> {
  const launchers = await Promise.all(
    architectures.map(
      async (name) => [name, await readFile(join(launcherFolder, `launcher-${name}`), 'base64')] as const,
    ),
  );
  return {
    executorImage,
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    launchers: Object.fromEntries(launchers),
    secret: randomUUID(),
  };
}
