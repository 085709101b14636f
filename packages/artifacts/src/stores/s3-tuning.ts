import { mebibyte, type PartOptions } from './parts.ts';

/** Argo's two variables. As there, a value that is out of range is passed over. */
export function uploadTuning(env: NodeJS.ProcessEnv): PartOptions & { buffers: number } {
  const within = (name: string, least: number, most: number): number | undefined => {
    const value = Number(env[name]);
    return Number.isInteger(value) && value >= least && value <= most ? value : undefined;
  };
  const mebibytes = within('ARTIFACT_S3_UPLOAD_PART_SIZE_MIB', 5, 5 * 1024);
  return {
    partBytes: mebibytes && mebibytes * mebibyte,
    buffers: within('ARTIFACT_S3_UPLOAD_THREADS', 1, 10_000) ?? 1,
  };
}
