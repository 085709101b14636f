// What the server may open for a caller. A location comes from a workflow's author, so the server goes only to stores
// that the administrator declared, and uses its own cloud identity only for the workflow's own keys in those.
import type { Guard } from '@tiphys/artifacts';
import { keyOf, parseTime, repositoryLocation, storeOf } from '@tiphys/core';
import type { ArtifactLocation, ArtifactRepository, StoreKind } from '@tiphys/core';
import { ApiError } from '../errors.ts';
import { claimOn, type Owner } from './key-scope.ts';

const notServed: Partial<Record<StoreKind, string>> = {
  http: 'Fetch it from its URL.',
  git: 'Clone its repository.',
  plugin: "Fetch it from the plugin's store.",
  hdfs: 'Fetch it with hdfs dfs -get.',
};

/** Hosts that serve nothing but storage, and that only to a caller with credentials. */
const cloudEndpoints = [
  /^https:\/\/s3(?:-fips)?(?:\.dualstack)?(?:[.-][a-z]{2}(?:-gov)?-[a-z]{4,9}-\d)?\.amazonaws\.com(?:\.cn)?$/,
  /^https:\/\/storage\.googleapis\.com$/,
  /^https:\/\/[a-z\d]+\.blob\.core\.windows\.net$/,
  /^https?:\/\/oss-[a-z\d-]+\.aliyuncs\.com$/,
];

export interface Policy {
  declared: readonly ArtifactRepository[];
  /** The installation's, in which a bare host name is looked up. */
  namespace: string;
}

/** Throws unless the server may go to the location, which must name one store alone. Returns the terms on which it may. */
export function guardFor(location: ArtifactLocation, owner: Owner, policy: Policy): Guard {
  const kind = storeOf(location);
  const remedy = kind && notServed[kind];
  if (remedy) throw new ApiError('Unimplemented', `The server does not serve ${kind} artifacts. ${remedy}`);

  const key = (keyOf(location) ?? '').replace(/^\/+/, '');
  const declare = `An administrator can declare it in the ConfigMap artifact-repositories of "${policy.namespace}".`;
  if (!isPlain(location, key)) {
    throw new ApiError(
      'PermissionDenied',
      'The server does not open a location with ".." in its key, or an odd bucket or region.',
    );
  }
  if (!mayReach(location, policy)) {
    throw new ApiError(
      'PermissionDenied',
      `The server does not connect to this ${kind} endpoint, which is not that of a declared repository. ${declare}`,
    );
  }

  const lenders = policy.declared.filter((repository) => isSameIdentity(location, repository, policy));
  if (lenders.length === 0) {
    return {
      identityRefusal: `it names no Secret, and the server keeps its own identity for declared repositories. ${declare}`,
    };
  }
  const claims = lenders.map((repository) => claimOn(key, owner, repository));
  if (claims.includes('certain')) return {};
  const createdAt = parseTime(owner.creationTimestamp);
  if (claims.includes('byName') && createdAt !== undefined) return { ownIdentitySince: new Date(createdAt) };
  return {
    identityRefusal: `the server uses its own identity only for keys that the repository's key format gives to namespace "${owner.namespace}". Read it with credentials of your own.`,
  };
}

/** Each of these becomes part of a host name or a path. */
function isPlain({ s3, gcs, azure, oss }: ArtifactLocation, key: string): boolean {
  const bucket = s3?.bucket ?? gcs?.bucket ?? azure?.container ?? oss?.bucket;
  const climbs = key.split(/[/\\]/).some((segment) => /^\.\.?(?:;|$)/.test(segment));
  return !climbs && (bucket === undefined || /^[\w$][\w.-]*$/.test(bucket)) && /^[\w-]*$/.test(s3?.region ?? '');
}

function mayReach(location: ArtifactLocation, { declared, namespace }: Policy): boolean {
  const { s3, azure, oss, artifactory } = location;
  if (artifactory) {
    const url = URL.parse(artifactory.url ?? '');
    const roots = declared.flatMap((each) => URL.parse(each.artifactory?.repoURL?.replace(/\/?$/, '/') ?? '') ?? []);
    return url !== null && url.search === '' && roots.some((root) => url.href.startsWith(root.href));
  }
  if (!s3 && !azure && !oss) return true;
  const endpoint = endpointOf(location, namespace);
  if (endpoint === undefined) return false;
  return (
    cloudEndpoints.some((pattern) => pattern.test(endpoint)) ||
    declared
      .map((each) => repositoryLocation(each))
      .some(
        // A virtual-hosted bucket is a host of its own.
        (each) =>
          endpointOf(each, namespace) === endpoint &&
          (!oss || each.oss !== undefined) &&
          (s3?.addressingStyle !== 'virtual-hosted' || each.s3?.addressingStyle === 'virtual-hosted'),
      )
  );
}

/** One spelling for each endpoint. That of a Service is `NAME.NAMESPACE.svc`. */
function endpointOf({ s3, azure, oss }: ArtifactLocation, namespace: string): string | undefined {
  const given = s3?.endpoint ?? azure?.endpoint ?? oss?.endpoint ?? '';
  const url = URL.parse(
    given.includes('://') || azure ? given : `${oss || s3?.insecure ? 'http' : 'https'}://${given}`,
  );
  if (!url) return undefined;
  const [service = '', ...rest] = url.hostname.split('.');
  const domain = rest.join('.');
  if (['', namespace].includes(domain) && /^[a-z]/.test(service)) url.hostname = `${service}.${namespace}.svc`;
  url.hostname = url.hostname.replace(/\.svc\.cluster\.local\.?$/, '.svc');
  return url.href.replace(/\/$/, '');
}

/** Whether the repository is meant to be opened with the process's identity, and the location is in its bucket. */
function isSameIdentity(location: ArtifactLocation, repository: ArtifactRepository, { namespace }: Policy): boolean {
  const declared = repositoryLocation(repository);
  const { s3, gcs, azure, oss } = declared;
  if (endpointOf(declared, namespace) !== endpointOf(location, namespace)) return false;
  if (s3 && location.s3) {
    const isKeyless = s3.useSDKCreds === true || !s3.accessKeySecret?.name;
    return isKeyless && s3.bucket === location.s3.bucket && (s3.roleARN || '') === (location.s3.roleARN || '');
  }
  if (oss && location.oss) return oss.useSDKCreds === true && oss.bucket === location.oss.bucket;
  if (gcs && location.gcs) return !gcs.serviceAccountKeySecret?.name && gcs.bucket === location.gcs.bucket;
  return azure?.useSDKCreds === true && azure.container === location.azure?.container;
}
