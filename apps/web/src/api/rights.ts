import type { Rights } from '@tiphys/api';
import { useSession } from '../shell/session.ts';
import { get, route } from './client.ts';
import { once, useLast, useLive } from './live.ts';

export type Verb = Rights['verbs'][number];
type Place = { namespace?: string; name?: string };

/** Undefined until the server has said. Without a place, it answers for the first. */
export type May = (verb: Verb, place?: Place) => boolean | undefined;

/** What the user may do to objects of one resource, so that no button is shown which must fail. */
export function useRights(plural: string, ...places: Place[]): May {
  const { user } = useSession();
  const pathOf = ({ namespace, name }: Place = {}): string =>
    route`api/v1/rights/${plural}?namespace=${namespace}&name=${name}`;
  const paths = [...new Set(places.map(pathOf))].sort();
  const live = useLive(
    JSON.stringify([user, paths]),
    once(async (signal) => {
      const answers = await Promise.all(paths.map((path) => get<Rights>(path, signal)));
      return new Map(paths.map((path, index) => [path, answers[index]?.verbs]));
    }),
  );
  const known = useLast(live.value);
  return (verb, place = places[0]) => known?.get(pathOf(place))?.includes(verb);
}
