import { namespacedResource, type Resource } from '@tiphys/kube';

export interface EventsKind {
  resource: Resource;
  /** In routes. */
  segment: string;
  /** The field of a request that holds the object. */
  field: string;
  /** The label by which its pods name it, and the field of a log entry that does. */
  podLabel: string;
  nameField: string;
  /** The fields of a log entry that a request can select by, and the others that a line may give. */
  logFilters: string[];
  logDetails: string[];
}

export const eventsKinds: EventsKind[] = [
  {
    resource: namespacedResource('argoproj.io/v1alpha1', 'EventSource', 'eventsources'),
    segment: 'event-sources',
    field: 'eventSource',
    podLabel: 'eventsource-name',
    nameField: 'eventSourceName',
    logFilters: ['eventSourceType', 'eventName'],
    logDetails: [],
  },
  {
    resource: namespacedResource('argoproj.io/v1alpha1', 'Sensor', 'sensors'),
    segment: 'sensors',
    field: 'sensor',
    podLabel: 'sensor-name',
    nameField: 'sensorName',
    logFilters: ['triggerName'],
    logDetails: ['dependencyName', 'eventContext'],
  },
];
