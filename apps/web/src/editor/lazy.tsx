import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { Loading } from '../ui/states.tsx';

/** The editor is half of the UI's code, so it is fetched only by a page that shows it. */
function fetched<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Component = lazy(async () => ({ default: await load() }));
  return (props: Props): ReactNode => (
    <Suspense fallback={<Loading />}>
      <Component {...props} />
    </Suspense>
  );
}

export const ManifestForm = fetched(async () => (await import('./manifest-form.tsx')).ManifestForm);
export const WorkflowYaml = fetched(async () => (await import('./manifest-form.tsx')).WorkflowYaml);
