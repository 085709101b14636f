// Who works under a Lease. The roster is an annotation of that one Lease, whose holder is its first member. So a program
// that knows only of holders, such as Argo's controller, waits while there is a member, and is itself waited for.
import { argoKey, decode, schemas, type Lease } from '@tiphys/core';

export interface Member {
  identity: string;
  /** Changes at each of its renewals. */
  beat: string;
  /** Its lease. A program that knows only of holders waits so long for a renewal. */
  seconds: number;
  /** How much less the other members wait, so that they have divided its work by then. */
  leadSeconds: number;
  /** It does no work of an earlier epoch. */
  isReady: boolean;
}

export interface Roster {
  /** Names one division of the work. Whenever a member comes or goes, there is a new one. */
  epoch: string;
  members: Member[];
  /** Its one member shares with nobody. */
  isExclusive?: boolean;
}

export interface Renewal {
  self: Omit<Member, 'isReady'>;
  isExclusive: boolean;
  /** The epoch whose work it has not yet ended. */
  worksOn: string | undefined;
  /** `unheard` is for a member that has neither been seen to renew, nor been silent for a whole lease. */
  healthOf: (member: Member) => 'live' | 'unheard' | 'silent';
  newEpoch: string;
}

const rosterKey = argoKey('replicas');
const { struct, list, text, integer, flag } = schemas;
const rosterSchema = struct(
  {},
  {
    epoch: text,
    members: list(struct({}, { identity: text, beat: text, seconds: integer, leadSeconds: integer, isReady: flag })),
  },
);

export function rosterOf(lease: Lease | undefined): Roster {
  const { holderIdentity: identity, leaseDurationSeconds: seconds = 0 } = lease?.spec ?? {};
  if (!lease || !identity) return { epoch: '', members: [] };
  const stored = parse(lease.metadata.annotations?.[rosterKey] ?? '');
  // Another program keeps the annotation when it takes the lease.
  if (stored?.members[0]?.identity === identity) return stored;
  const beat = lease.metadata.resourceVersion ?? '';
  return { epoch: identity, members: [{ identity, beat, seconds, leadSeconds: 0, isReady: true }], isExclusive: true };
}

function parse(annotation: string): Roster | undefined {
  try {
    const { value, problems } = decode(rosterSchema, JSON.parse(annotation));
    return problems.length === 0 ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The roster with this member and without the silent ones. Undefined while it must wait. */
export function renewed(
  roster: Roster,
  { self, isExclusive, worksOn, healthOf, newEpoch }: Renewal,
): Roster | undefined {
  const isSelf = ({ identity }: Member): boolean => identity === self.identity;
  const alive = roster.members.filter((member) => isSelf(member) || healthOf(member) !== 'silent');
  if ((isExclusive || roster.isExclusive) && !alive.every(isSelf)) return undefined;

  const isMember = alive.some(isSelf);
  // If one of them is dead, joining would have all the others stop and wait for it.
  if (!isMember && alive.some((member) => healthOf(member) === 'unheard')) return undefined;
  const isSame = isMember && alive.length === roster.members.length;
  const epoch = isExclusive ? self.identity : isSame ? roster.epoch : newEpoch;
  const own = { ...self, isReady: (worksOn ?? epoch) === epoch };
  const members = alive.map((member) => (isSelf(member) ? own : { ...member, isReady: isSame && member.isReady }));
  return { epoch, members: isMember ? members : [...members, own], ...(isExclusive && { isExclusive }) };
}

export function without({ members }: Roster, identity: string, newEpoch: string): Roster {
  const others = members.filter((member) => member.identity !== identity);
  return { epoch: newEpoch, members: others.map((member) => ({ ...member, isReady: false })) };
}

export function withRoster(lease: Lease, { isExclusive, ...roster }: Roster, now: number): Lease {
  const { [rosterKey]: _, ...annotations } = lease.metadata.annotations ?? {};
  const [holder] = roster.members;
  if (holder && !isExclusive) annotations[rosterKey] = JSON.stringify(roster);
  const renewTime = new Date(now).toISOString().replace('Z', '000Z');
  const isTakeover = holder !== undefined && holder.identity !== lease.spec?.holderIdentity;
  const spec = {
    ...lease.spec,
    holderIdentity: holder?.identity ?? '',
    leaseDurationSeconds: Math.max(1, ...roster.members.map(({ seconds }) => seconds)),
    renewTime,
    ...(isTakeover && { acquireTime: renewTime, leaseTransitions: (lease.spec?.leaseTransitions ?? -1) + 1 }),
  };
  return { ...lease, metadata: { ...lease.metadata, annotations }, spec };
}
