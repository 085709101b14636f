// The artifacts of a loop's members as one artifact, which loads as a folder. Nothing is copied: it lists where they are.
// Argo's type has no field for that, so the list travels as the configuration of a plugin that no driver can be named as.
import { ArtifactLocationError, locationOf } from './artifact-location.ts';
import { artifact, type Artifact, type ArtifactLocation } from './schema/artifacts.ts';
import { list } from './schema/builder.ts';
import { decode } from './schema/decode.ts';

const pluginName = 'tiphys/fan-in';

/** One entry of the folder. Without an artifact it is an empty folder. */
export interface FanInFile {
  path: string;
  artifact?: Artifact;
}

/** Each member is named by its index. */
export function fanIn(name: string, members: readonly Artifact[]): Artifact {
  const listed = members.map((member) => ({
    name: member.name,
    ...locationOf(member),
    ...(member.archive && { archive: member.archive }),
    ...(member.archive?.none && { mode: member.mode }),
  }));
  const plugin = { name: pluginName, key: `${members.length} members`, configuration: JSON.stringify(listed) };
  return { name, plugin, ...(members.some(({ deleted }) => deleted) && { deleted: true }) };
}

export function isFanIn({ plugin }: ArtifactLocation): boolean {
  return plugin?.name === pluginName;
}

/** Undefined for any other artifact. Throws `ArtifactLocationError`. */
export function fanInMembers(whole: ArtifactLocation): Artifact[] | undefined {
  if (!isFanIn(whole)) return undefined;
  try {
    const { value, problems } = decode(list(artifact), JSON.parse(whole.plugin?.configuration ?? ''));
    if (problems.length === 0 && value.every(({ name }) => /^\d+$/.test(name))) return value;
  } catch {
    // It is no JSON.
  }
  throw new ArtifactLocationError(`${pluginName} is not a plugin to name. Take a loop's artifact with from.`);
}

/** All that a fan-in holds, through those inside it. Any other artifact is its own only file. */
export function fanInFiles(whole: Artifact, path = ''): FanInFile[] {
  const members = fanInMembers(whole);
  if (!members) return [{ path, artifact: whole }];
  return members.length > 0 ? members.flatMap((member) => fanInFiles(member, `${path}/${member.name}`)) : [{ path }];
}

export function storedParts(whole: Artifact): Artifact[] {
  return fanInFiles(whole).flatMap((file) => file.artifact ?? []);
}
