/** Every stated limit on a workflow. docs/limits.md explains them. */
export const limits = {
  /** Bytes of one YAML or JSON file. */
  fileBytes: 16 * 1024 * 1024,
  /** Levels of nesting in one document. */
  documentDepth: 200,
  /** Values in one document once its aliases are expanded. */
  documentValues: 2_000_000,
  /** Templates calling templates. */
  callDepth: 250,
  /** Members of one loop. */
  loopItems: 1_000_000,
  /** Steps of one workflow that are refused at once without `nodeStatusOffLoad`. No Workflow object holds as many. */
  stepsWithoutDatabase: 100_000,
  /** Characters of a `withParam`, and of all numbers of a `withSequence` unless each is short. */
  loopText: 4 * 1024 * 1024,
  shortSequenceItem: 64,
  /** Characters of a `podSpecPatch` once its tags are substituted. */
  podSpecPatch: 256 * 1024,
  /** Objects that the flags of one resource step name. */
  resourceTargets: 10_000,
  cronSchedules: 500,
  /** Missed slots that `catchup` starts. Of more, it starts the latest. */
  catchupSlots: 100,
  /** Slots that one call of the API may ask for. */
  backfillSlots: 1000,
  /** Different `schema`s of one workflow, and their characters as JSON, together. */
  schemas: 500,
  schemaText: 64 * 1024,
  /** Nodes of one workflow that are in the controller's memory. */
  nodes: 200_000,
  /** The same with those in chunks, and the size of the chunks as plain JSON. */
  nodesWithChunks: 5_000_000,
  chunkBytes: 4 * 1024 ** 3,
  /** Nodes that one retry may bring back from chunks. */
  restoredNodes: 100_000,
  /** Steps of one workflow that are under way, or wait for a place. Further ones wait without being worked out. */
  liveSteps: 15_000,
  /** The controller's heap over this is the most such steps of all its workflows. */
  heapBytesPerLiveStep: 32 * 1024,
  /** Calls of one workflow that may fail for their depth. Beyond that, a recursion branches without end. */
  tooDeepCalls: 100,
  /** Size above which a workflow's nodes are stored compressed. */
  uncompressedBytes: 1024 * 1024,
  /** Size of a stored workflow. etcd refuses requests above 1.5 MiB. */
  storedBytes: 1_500_000,
  /** Size of a running workflow's nodes as plain JSON, beyond which no further step starts. Also the most that the API sends as one workflow. */
  nodesMemoryBytes: 64 * 1024 * 1024,
  /** Operations of all the expressions of one workflow, for each `nodes` of its nodes. */
  workflowWork: 1_000_000_000,
  /** Size of a stored workflow's nodes once decompressed. */
  nodesBytes: 256 * 1024 * 1024,
  /** Characters of a workflow's name, which must fit in a label. */
  workflowName: 63,
  cronWorkflowName: 52,
  /** Characters of one user's metric: its name, help and labels together. */
  metricText: 2048,
  metricBuckets: 100,
  /** Time series of users' metrics. A histogram has one for each bucket, and three more. */
  metricSeriesPerWorkflow: 2000,
  metricSeriesPerNamespace: 10_000,
  metricSeries: 50_000,
  reportedProblems: 100,
} as const;
