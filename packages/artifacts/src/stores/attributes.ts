// What an object says of the file that it was made from. These metadata keys are a stored format. Their names are plain
// letters, which every store and proxy takes, and are not `mode`, which s3fs reads as decimal and rclone as octal.
import { constants } from 'node:fs';

/** The file that stands for a folder in a store which has no better way. */
export const folderFile = '.tiphys-folder';

export type Metadata = Readonly<Record<string, string | undefined>>;

export interface Attributes {
  /** A link's object holds its target. */
  isLink: boolean;
  mode: number;
  modified?: Date;
  /** The modes of the folders that hold it, from the nearest to the artifact's own. So those need no object. */
  parents: readonly number[];
  /** `Writer.id` of the step that saved it. */
  savedBy?: string;
}

export function metadataOf({ isLink, mode, modified, parents, savedBy }: Attributes): Record<string, string> {
  return {
    posixmode: ((isLink ? constants.S_IFLNK : 0) | (mode & 0o777)).toString(8),
    ...(modified && { posixmtime: modified.toISOString() }),
    ...(parents.length > 0 && { posixparents: parents.map((each) => (each & 0o777).toString(8)).join('/') }),
    ...(savedBy && { savedby: savedBy }),
  };
}

/** Undefined for an object that something else wrote. */
export function attributesIn({
  posixmode = '',
  posixmtime,
  posixparents = '',
  savedby,
}: Metadata): Attributes | undefined {
  if (!/^[0-7]{1,6}$/.test(posixmode)) return undefined;
  const mode = Number.parseInt(posixmode, 8);
  const time = Date.parse(posixmtime ?? '');
  return {
    isLink: (mode & constants.S_IFMT) === constants.S_IFLNK,
    mode: mode & 0o777,
    modified: Number.isNaN(time) ? undefined : new Date(time),
    parents: (posixparents.match(/[0-7]{1,3}/g) ?? []).map((each) => Number.parseInt(each, 8)),
    savedBy: savedby,
  };
}
