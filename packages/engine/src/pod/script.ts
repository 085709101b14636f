import { posix } from 'node:path';
import { paths } from '@tiphys/step-protocol';
import type { StepPodRequest } from './contract.ts';
import { addMounts, addVolume, stagingVolume, type Draft } from './draft.ts';
import { addFiles, fitsConfigMap } from './files.ts';
import { holdsMarker } from './secrets.ts';

const scriptVolume = 'argo-script';
const [folder, name] = [posix.dirname(paths.script), posix.basename(paths.script)];

/** Puts a script's source in a folder that the step can write to, as Argo does. */
export function addScript(draft: Draft, request: StepPodRequest): void {
  const source = request.template.script?.source;
  const [main] = draft.mains;
  if (!source || !main) return;
  const isFilled = holdsMarker(request, source) || undefined;
  const isMounted = fitsConfigMap(source) && !isFilled;
  const place = { volume: isMounted ? scriptVolume : stagingVolume, folder, what: "the script's source", isFilled };
  const file = addFiles(draft, request, place, { [name]: source });
  addVolume(draft, { name: stagingVolume, emptyDir: {} });
  addMounts(main, { name: stagingVolume, mountPath: folder });
  if (isMounted) addMounts(main, { name: file.name, mountPath: paths.script, subPath: name, readOnly: true });
  main.args = [...(main.args ?? []), paths.script];
}

/** A virtual node may ignore `subPath`, and Windows may not mount a single file, so there the script's ConfigMap is the whole folder. */
export function avoidScriptSubPath({ spec, mains, sidecars, inits }: Draft): void {
  if (!spec.volumes?.some((volume) => volume.name === scriptVolume)) return;
  for (const container of [...mains, ...sidecars, ...inits]) {
    if (!container.volumeMounts?.some((mount) => mount.name === scriptVolume)) continue;
    container.volumeMounts = container.volumeMounts.filter(
      ({ mountPath }) => ![folder, paths.script].includes(mountPath),
    );
    addMounts(container, { name: scriptVolume, mountPath: folder, readOnly: true });
  }
}
