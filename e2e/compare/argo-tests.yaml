# The tests of Argo 4.1.2's e2e suite that fail against Tiphys, with what each expects. The reasons are model-labelled.
- tests: [TestEventSourcesService, TestSensorService]
  expect: 'The services of Argo Events, which were not served in that run.'
- tests: [TestArtifactServer]
  expect: "`allow-same-origin` in an artifact's policy, and 500 for a missing one."
- tests: [TestWorkflowServiceListArchived]
  expect: 'The label `Persisted` on an archived workflow that is still in the cluster.'
- tests: [TestEventOnMalformedWorkflowEventBinding]
  expect: "An Event whose whole message is part of Argo's. Ours shows the place in the expression."
- tests: [TestMetricsForbidden]
  expect: 'A refusal of `/metrics` without a token, by a server whose `--auth-mode=server` takes every other call without one.'
- tests: [TestMetricsOK, TestClientRateLimiterLatencyMetric, TestMetricsEndpoint]
  expect: "Metrics of Go's libraries, and a count of watches on templates, which Tiphys reads once."
- tests: [TestContainersetLogs]
  expect: "Argo's default artifact key."
- tests: [TestDeleteWorkflow]
  expect: 'That a deleted workflow runs to its end.'
- tests: [TestInsufficientRole, TestWorkflowInvalidServiceAccountError]
  expect: 'That artifact GC, or a step, fails without a right that Tiphys does not need.'
- tests: [TestResourceTemplateStopAndTerminate]
  expect: 'A pod for a resource step.'
- tests: [TestTemplateExecutor]
  expect: "The volumes of Argo's agent pod."
- tests: [TestWorkflowTemplateWithRetryStrategyInContainerSet]
  expect: "Two runs for `retries: 2`, and the log lines of Argo's executor."
- tests: [TestSignaledContainerSet]
  expect: 'Exit code 143 for a member whose dependency was killed.'
- tests: [TestSynchronizationCases]
  expect: 'That a lock stays with a workflow that does not exist. Its other seven cases pass.'
- tests: [TestWorkflowFailedWhenAllPodSetFailedFromPending]
  expect: 'That no pod starts and ends within two seconds.'
- tests: [TestDeletingPendingPod, SemaphoreSuite/TestTemplateLevelSemaphore]
  expect: 'That the first status which says Running comes after the first pod, or with the first waiting node.'
- tests: [SemaphoreSuite/TestWorkflowLevelSemaphore]
  expect: 'To see the workflow before the controller has.'
