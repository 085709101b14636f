import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crdFiles, crdFolder } from './crds.ts';

for (const [name, content] of Object.entries(crdFiles())) await writeFile(join(crdFolder, name), content);
