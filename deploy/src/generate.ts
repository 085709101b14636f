import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crdFiles, crdFolder } from './crds.ts';
import { fieldReference, fieldReferenceFile } from './field-reference.ts';
import { deployFolder, manifestFiles } from './manifests.ts';

for (const [name, content] of Object.entries(crdFiles())) await writeFile(join(crdFolder, name), content);
for (const [path, content] of Object.entries(await manifestFiles())) await writeFile(join(deployFolder, path), content);
await writeFile(fieldReferenceFile, fieldReference());
