import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { dockerfile } from './dockerfile.ts';

await writeFile(join(repositoryRoot, 'Dockerfile'), dockerfile());
