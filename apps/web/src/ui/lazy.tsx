import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { Loading } from './states.tsx';

/** A component whose code is fetched only by a page that shows it. */
export function fetched<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Component = lazy(async () => ({ default: await load() }));
  return (props: Props): ReactNode => (
    <Suspense fallback={<Loading />}>
      <Component {...props} />
    </Suspense>
  );
}
