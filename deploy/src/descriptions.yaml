# What `kubectl explain` and docs/fields.md say. A key is the end of a field's path, and the longest that fits is taken.

Workflow: One run of a set of templates.
WorkflowTemplate: Templates, and a whole workflow's settings, that workflows of its namespace can use.
ClusterWorkflowTemplate: Templates, and a whole workflow's settings, that workflows of any namespace can use.
CronWorkflow: Starts a workflow on a schedule.
WorkflowEventBinding: Starts a workflow from a template when the server receives a matching event.
WorkflowTaskSet: The tasks that the controller has given to a workflow's agent, and their results.
WorkflowTaskResult: The outputs of a step whose report does not fit its pod's termination message.
WorkflowArtifactGCTask: Artifacts that Argo's controller wants deleted. Tiphys makes none.

spec: What is wanted.
status: What has happened so far. It is not for users to write.

# A workflow
entrypoint: The name of the template that runs first.
spec.arguments: The workflow's own parameters and artifacts, read as workflow.parameters.NAME and passed to the entrypoint.
templates: The templates that the entrypoint, steps and tasks can name. Each has one kind, such as container, steps or dag.
templateDefaults: Fields that every template gets unless it sets them itself.
workflowTemplateRef: A template that gives the rest of the spec. Fields set here go before its own.
workflowTemplateRef.name: The name of the WorkflowTemplate.
clusterScope: Whether the name is that of a ClusterWorkflowTemplate.
workflowMetadata: Labels and annotations for the workflow itself.
labelsFrom: Labels whose values are worked out when the workflow starts.
labelsFrom.expression: An expression that gives the label's value.
onExit: The name of a template that runs at the end, whatever the outcome.
hooks: Templates to run when a condition first holds, by any name. The one named exit runs at the end.
hooks.expression: The condition. The exit hook needs none.
spec.suspend: While true, no new step starts.
workflowSpec.suspend: While true, no new step starts.
shutdown: Stop ends the workflow and runs its exit handlers. Terminate ends it without them.
activeDeadlineSeconds: How long the workflow may run before it fails.
parallelism: How many pods and agent tasks may run at once.
priority: Higher numbers go first when workflows wait for a lock or for the controller's parallelism.
podMetadata: Labels and annotations for the pods.
podPriorityClassName: The PriorityClass of the workflow's pods.
podDisruptionBudget: A PodDisruptionBudget that exists for as long as the workflow runs. It selects the workflow's pods by default.
imagePullSecrets: Secrets with which every pod pulls its images.
hostNetwork: Whether pods use their node's network.
dnsPolicy: The pods' DNS policy, such as ClusterFirst.
dnsConfig: Name servers, search domains and options for the pods.
volumeClaimTemplates: Claims that are made at the start, and that any step can mount by name.
executorPlugins: Plugins that this workflow brings, in place of the installed ones.
executorPlugins.metadata: The plugin's name.
executorPlugins.spec: How the plugin runs.
sidecar: The plugin's place in the agent's pod.
sidecar.container: The plugin's container, with the port on which it listens.
sidecar.automountServiceAccountToken: Whether the plugin gets a token for the Kubernetes API.
archiveLogs: Whether each step's log is saved as an artifact.
artifactRepositoryRef: The entry of a ConfigMap that says where artifacts go.
artifactRepositoryRef.configMap: The ConfigMap's name, by default artifact-repositories.
artifactRepositoryRef.key: The key in the ConfigMap, by default the one that its annotation names.
artifactGC: When output artifacts are deleted from their store.
artifactGC.strategy: OnWorkflowCompletion, OnWorkflowDeletion or Never.
artifactGC.serviceAccountName: The account of the pod that deletes them.
artifactGC.podMetadata: Labels and annotations for the pod that deletes them.
artifactGC.podSpecPatch: A strategic merge patch for the pod that deletes them.
forceFinalizerRemoval: Whether the workflow may be deleted even if its artifacts could not be.
podGC: When finished pods are deleted.
podGC.strategy: OnPodCompletion, OnPodSuccess, OnWorkflowCompletion or OnWorkflowSuccess. By default pods stay as long as the workflow.
labelSelector: Only pods that match are deleted.
deleteDelayDuration: How long a pod stays after it is due, such as 30s.
volumeClaimGC: When the claims from volumeClaimTemplates are deleted.
volumeClaimGC.strategy: OnWorkflowSuccess, which is the default, or OnWorkflowCompletion.
ttlStrategy: How long a completed workflow stays before it is deleted.
secondsAfterCompletion: After any end.
secondsAfterSuccess: After it has succeeded.
secondsAfterFailure: After it has failed.
labels: Labels to add.
annotations: Annotations to add.

# Pods
affinity: Which nodes and other pods the pods should be near or far from.
automountServiceAccountToken: Whether the step's own containers get the account's token.
executor: Settings of the executor, which handles a step's inputs and outputs.
executor.serviceAccountName: Another account for the executor than the pod's.
hostAliases: Entries for the pods' /etc/hosts.
nodeSelector: Labels that a pod's node must have.
podResources: Requests and limits for a pod as a whole.
podSpecPatch: A strategic merge patch for the pod's spec, as YAML or JSON. It may hold tags.
resourceClaims: Devices that the pods claim through dynamic resource allocation.
schedulerName: The scheduler that places the pods.
securityContext: The pods' security context.
serviceAccountName: The account that the pods run as.
tolerations: Taints that the pods put up with.
volumes: Volumes that containers can mount by name. A pod gets only those that it mounts.

# A template
templates.name: The name by which the template is called.
templates.annotations: Notes on the template. workflows.argoproj.io/display-name names its nodes.
templates.metadata: Labels and annotations for the template's pod.
templates.activeDeadlineSeconds: How long the pod may be active on its node.
templates.parallelism: How many of this template's steps or tasks may run at once.
inputs: What the template takes.
outputs: What the template gives.
container: A container to run, as in a pod. It needs no name.
script: A container, and a source text that is passed to its command as a file.
script.source: The text of the script.
containerSet: Several containers in one pod, which can depend on each other.
containers: The set's containers, as in a pod.
containers.dependencies: The names of the containers that must succeed first.
containerSet.volumeMounts: Mounts for every container of the set.
containerSet.retryStrategy: Runs a failed container's command again, in the same pod.
retries: How many times a command is tried.
retryStrategy.duration: The pause between tries, such as 5s.
data: Lists the keys of an artifact, and transforms the list into the step's result.
data.source: Where the list comes from.
artifactPaths: The artifact whose keys are listed.
transformation: Expressions that are applied in turn.
transformation.expression: An expression over data, the value so far.
resource: Acts on a Kubernetes object, and can wait for it to reach a state.
action: get, create, apply, replace, patch or delete.
manifest: The object, as YAML or JSON.
manifestFrom: Where to read the manifest from instead.
manifestFrom.artifact: The artifact that holds it.
flags: Further arguments, as kubectl would take them.
mergeStrategy: For patch, one of strategic, merge and json.
setOwnerReference: Whether the object is deleted with the workflow.
resource.successCondition: A label selector over the object's fields. The step succeeds once it holds.
failureCondition: A label selector over the object's fields. The step fails once it holds.
templates.http: Makes an HTTP request. The body of the answer is the step's result.
method: The request's method, by default GET.
url: The address, with http or https.
headers: Headers to send.
headers.name: The header's name.
headers.value: The header's value.
headers.valueFrom: Where to read the value from instead.
secretKeyRef: The key of a Secret in the workflow's namespace.
body: The request's body, as text.
bodyFrom: The request's body in another form.
bytes: The body in base64.
timeoutSeconds: How long the whole exchange may take.
http.successCondition: An expression over request and response. By default any 2xx status succeeds.
insecureSkipVerify: Whether the server's certificate goes unchecked.
templates.plugin: One key, which names an executor plugin, and whatever that plugin takes.
templates.suspend: Waits until it is resumed, or for a time.
suspend.duration: How long to wait, in seconds or such as 2m. Without it the step waits to be resumed.
daemon: Whether later steps start once this one is ready. It is stopped when its steps or DAG end.
initContainers: Containers that run before the main one, as in a pod.
sidecars: Containers that run beside the main one, and are stopped when it ends.
mirrorVolumeMounts: Whether the container gets the main container's mounts.
priorityClassName: The PriorityClass of the template's pod.
archiveLocation: Where this template's artifacts and logs go, in place of the workflow's repository.
timeout: How long the step may take, waiting included, such as 10m.
pendingTimeout: How long the step may stay Pending, such as 5m.
templates.failFast: Whether no more of its steps or tasks start once one has failed.
failureStrategy: When a steps or DAG template gives up. No more of its members start then, and it fails. Not in Argo.
terminateRunningPods: Whether the members that are running are stopped too.
failureStrategy.when: An expression over the counts failed, succeeded and total. By default it gives up at the first failure.
steps: Groups of steps. The groups run one after another, and the steps of a group at once.
dag: Tasks that run as soon as those that they depend on have ended.
target: The names of the tasks to run, with spaces between, along with all that they depend on. By default all run.
dag.failFast: Whether no new task starts once one has failed. By default only its dependants are left out.
tasks: The DAG's tasks.

# A step or a task
steps.name: The step's name, by which later steps read its outputs.
tasks.name: The task's name, by which others depend on it and read its outputs.
template: The name of the template to run.
templateRef: A template of a WorkflowTemplate to run.
templateRef.name: The name of the WorkflowTemplate.
templateRef.template: The name of the template in it.
inline: A template to run that is written here.
arguments: Values for the template's inputs.
when: A condition. If it is false, this is skipped.
withItems: Runs once for each of these, which is read as item.
withParam: Runs once for each item of this JSON list.
withSequence: Runs once for each number of a range.
count: How many numbers there are. Give this or end.
start: The first number, by default 0.
end: The last number.
format: A printf format for each number, such as %03d.
continueOn: Outcomes that do not fail the steps or the DAG.
continueOn.error: Whether to go on after Error.
continueOn.failed: Whether to go on after Failed.
dependencies: The names of the tasks that must succeed first.
depends: A condition over other tasks' outcomes, such as a.Succeeded || b.Failed.

# Policies
retryStrategy: Runs a failed step again. On a workflow it applies to every template.
limit: How many times to retry, beyond the first attempt.
retryPolicy: Always, OnFailure, OnError or OnTransientError.
retryStrategy.expression: A condition over lastRetry that must hold for another attempt.
backoff: The pauses between attempts.
backoff.duration: The first pause, in seconds or such as 1m.
factor: What each pause is multiplied by.
maxDuration: How long all attempts together may take.
cap: The longest pause.
retryStrategy.affinity: Where further attempts run.
nodeAntiAffinity: If present, an attempt avoids the nodes on which earlier ones failed.
synchronization: Locks to hold while running.
mutexes: Locks with one holder.
mutexes.name: The lock's name.
namespace: The lock's namespace, by default the workflow's.
mutexes.database: Whether the lock is in the database, where several controllers share it.
semaphores: Locks with a limit on their holders.
semaphores.configMapKeyRef: The key of a ConfigMap that holds the limit.
semaphores.database: A limit that is in the database.
database.key: The limit's name.
memoize: Takes the outputs from a cache where it has them, and then does not run.
memoize.key: What the outputs are stored under.
maxAge: How old an entry may be, such as 10m.
cache: Where the entries are.
cache.configMap: The ConfigMap that holds them.
metrics: Metrics that the controller reports for this.
prometheus: The metrics.
prometheus.name: The metric's name.
help: The metric's description. It must be the same wherever the name is used.
prometheus.when: A condition. If it is false, nothing is recorded.
prometheus.labels: The metric's labels.
labels.key: The label's name.
labels.value: The label's value.
counter: A metric that only grows.
counter.value: What to add.
gauge: A metric that is set.
gauge.value: The value.
realtime: Whether the value follows the duration while it runs.
operation: Set, Add or Sub.
histogram: A metric that counts values in buckets.
histogram.value: The value to count.
buckets: The buckets' upper bounds.

# Parameters
parameters: Values that are passed as text.
parameters.name: The parameter's name.
parameters.value: The value.
parameters.default: The value of an input that is not given.
valueFrom: Where the value comes from.
valueFrom.path: A file that the main container writes.
jsonPath: For a resource step, a JSONPath into the object.
jqFilter: For a resource step, a jq program over the object.
valueFrom.event: In an event binding, an expression over the event.
parameter: For steps or a DAG, a tag that names an output of a step or task.
valueFrom.expression: An expression that gives the value.
supplied: If present, the value is given while the step is suspended.
configMapKeyRef: The key of a ConfigMap in the workflow's namespace.
parameters.valueFrom.secretKeyRef: The key of a Secret in the workflow's namespace. Only the step that uses it gets its value. Not in Argo.
valueFrom.default: The value if the source has none.
globalName: Also makes this an output of the workflow, under this name.
enum: The values that are allowed.
schema: A JSON Schema that the value must meet. Not in Argo.
description: What the parameter is for.
result: What the step printed, or the body of its HTTP answer.
exitCode: The exit code of the main container.

# Artifacts
artifacts: Files and folders that are passed through a store.
artifacts.name: The artifact's name.
path: Where it is in the container.
mode: The permission bits to give an input, such as 0755.
recurseMode: Whether the mode also applies to all within a folder.
from: A tag that names another step's artifact.
fromExpression: An expression that names another step's artifact.
subPath: Takes only this part of the artifact that from names.
optional: Whether it may be absent.
archive: How an output is packed. By default as a gzipped tar.
tar: Packs it as a gzipped tar.
compressionLevel: From 0, which is none, to 9, which is smallest.
zip: Packs it as a zip.
none: Stores it as it is, a folder as one object for each file.
deleted: Set once artifact GC has deleted it.
s3: A place in Amazon S3, or in a store that speaks its API.
gcs: A place in Google Cloud Storage.
azure: A place in Azure Blob Storage.
oss: A place in Alibaba Cloud OSS.
hdfs: A file in HDFS, which is reached through WebHDFS.
artifactory: A file in Artifactory.
git: A git repository to clone, for an input.
http: A URL to get, or for an output to put.
raw: Text that is written here, for an input.
raw.data: The file's content.
plugin: A place in the store of an artifact plugin.
plugin.name: The plugin's name among the controller's artifactDrivers.
configuration: Settings that are passed to the plugin.
connectionTimeoutSeconds: How long the plugin may take to start.
key: The key within the store. With no other field, it is a key in the workflow's repository.
endpoint: The store's address.
bucket: The bucket's name.
region: The bucket's region. Without it, the store is asked.
insecure: Whether to connect without TLS.
addressingStyle: Where the bucket's name goes in a URL, path or virtual-hosted.
accessKeySecret: The key of a Secret that holds the access key's ID.
secretKeySecret: The key of a Secret that holds the secret access key.
sessionTokenSecret: The key of a Secret that holds a session token.
caSecret: The key of a Secret that holds the authority of the store's certificate.
roleARN: A role to assume.
useSDKCreds: Whether to use the pod's own cloud identity.
createBucketIfNotPresent: Creates the bucket if a save finds it missing.
objectLocking: Whether the new bucket has object lock.
encryptionOptions: Server-side encryption of what is saved.
enableEncryption: Turns it on.
kmsKeyId: The KMS key to encrypt with.
kmsEncryptionContext: The KMS encryption context, as JSON.
serverSideCustomerKeySecret: The key of a Secret from which the customer's own key is derived.
serviceAccountKeySecret: The key of a Secret that holds a JSON key. Without it, the pod's own identity is used.
azure.container: The container's name.
accountKeySecret: The key of a Secret that holds the account's key, or a shared access signature.
blob: The blob's name.
securityToken: An STS token that goes with the access key.
lifecycleRule: Has the bucket age the objects that are saved.
markInfrequentAccessAfterDays: After how many days they move to infrequent access.
markDeletionAfterDays: After how many days they are deleted.
addresses: The name nodes, as host and port, or as the URL of WebHDFS.
hdfs.path: The file's absolute path in HDFS.
hdfsUser: The user to act as.
force: Whether a file that exists is replaced.
dataTransferProtection: Not supported.
krbCCacheSecret: Kerberos is not supported.
krbKeytabSecret: Kerberos is not supported.
krbConfigConfigMap: Kerberos is not supported.
krbUsername: Kerberos is not supported.
krbRealm: Kerberos is not supported.
krbServicePrincipalName: Kerberos is not supported.
usernameSecret: The key of a Secret that holds the user name.
passwordSecret: The key of a Secret that holds the password.
repo: The repository's address.
revision: The commit, tag or branch to check out.
branch: The branch to clone.
singleBranch: Whether to clone that branch alone.
depth: How many commits of history to clone. By default all.
fetch: Further refspecs to fetch.
disableSubmodules: Whether to leave submodules out.
sshPrivateKeySecret: The key of a Secret that holds an ssh private key.
insecureIgnoreHostKey: Whether the ssh host's key goes unchecked.
insecureSkipTLS: Whether the server's certificate goes unchecked.
auth: How to sign in.
basicAuth: With a user name and a password.
clientCert: With a TLS certificate.
clientCertSecret: The key of a Secret that holds the certificate.
clientKeySecret: The key of a Secret that holds its private key.
oauth2: With a token from the client credentials grant.
clientIDSecret: The key of a Secret that holds the client's ID.
clientSecretSecret: The key of a Secret that holds the client's secret.
tokenURLSecret: The key of a Secret that holds the token endpoint's URL.
scopes: The scopes to ask for.
endpointParams: Further fields for the token request.
endpointParams.key: The field's name.
endpointParams.value: The field's value.
saveStreamViaFile: Whether an upload is first written to a file, so that its length is known.

# A schedule
schedules: Cron expressions. A workflow starts whenever any of them is due.
timezone: The time zone of the schedules, such as Europe/Paris. By default UTC.
CronWorkflow.spec.when: A condition that must hold for a run to start.
CronWorkflow.spec.suspend: While true, no run starts.
CronWorkflow.spec.workflowMetadata: The metadata of each run.
concurrencyPolicy: What happens when a run is due while another is active. Allow, Forbid or Replace.
startingDeadlineSeconds: How late a missed run may still start.
catchup: Whether every slot that was missed starts, oldest first. Not in Argo.
successfulJobsHistoryLimit: How many succeeded runs are kept, by default 3.
failedJobsHistoryLimit: How many failed runs are kept, by default 1.
stopStrategy: Ends the schedule for good.
stopStrategy.expression: The condition, over cronworkflow.succeeded and cronworkflow.failed.
workflowSpec: The spec of each run.
active: The runs that have not completed.
lastScheduledTime: When the latest run was due.
succeeded: How many runs have succeeded.
failed: How many runs have failed.
CronWorkflow.status.phase: Active or Stopped.

# An event binding
event: Which events count.
selector: An expression over payload, metadata and discriminator.
submit: The workflow to start.
submit.metadata: Its metadata. The name, labels and annotations are expressions over the event.
submit.arguments: Its arguments, which can come from the event.
submit.workflowTemplateRef: The template that it runs.

# A workflow's status
status.phase: Pending, Running, Succeeded, Failed or Error.
phase: Pending, Running, Succeeded, Failed, Error, Skipped or Omitted.
message: Why it is in this phase.
startedAt: When it started.
finishedAt: When it ended.
estimatedDuration: How many seconds it is expected to take, from an earlier run.
progress: Work done and work in all, such as 3/10.
resourcesDuration: For each resource, the amount requested times the seconds that it was held.
conditions: Further facts, such as Completed or SpecWarning.
conditions.type: Which fact.
conditions.status: True or False.
conditions.message: The details.
status.outputs: The outputs that steps have given a globalName.
nodes: Each step, task and group that has begun, by its ID.
id: The node's ID.
nodes.name: The node's full name, which is its path in the workflow.
type: The kind of node, such as Pod, Steps, DAG or Retry.
displayName: The node's short name.
templateName: The name of the template that it runs.
templateScope: Where that template was found.
boundaryID: The ID of the steps or DAG that it belongs to.
children: The IDs of the nodes that follow it.
outboundNodes: The IDs of the last nodes within it.
podIP: The address of a daemon step.
hostNodeName: The Kubernetes node on which its pod ran.
daemoned: Whether it is a daemon that is ready.
nodeFlag: How the node came about.
hooked: It is a hook.
retried: It is an attempt under a retryStrategy.
memoizationStatus: What the cache had.
hit: Whether the outputs came from the cache.
memoizationStatus.key: The entry's key.
cacheName: The cache's name.
synchronizationStatus: The lock that the node needs.
waiting: What is waited for.
failedPodRestarts: How often its pod was made again before any of its code had run.
restartingPodUID: The pod that Argo's controller is replacing.
taskResultSynced: Whether Argo's controller has read the step's task result.
compressedNodes: The nodes of a large workflow, compressed and in base64.
offloadNodeStatusVersion: The version of the nodes in the database, for a workflow that is too large to hold them.
storedTemplates: The templates of WorkflowTemplates that it uses, as they were at its start.
storedWorkflowTemplateSpec: The spec merged with that of workflowTemplateRef, as it was at the start.
persistentVolumeClaims: The claims that were made from volumeClaimTemplates.
status.synchronization: The locks that it holds and waits for.
synchronization.mutex: Its mutexes.
synchronization.semaphore: Its semaphores.
holding: What is held.
mutex: The mutex's name.
holder: Who holds it.
semaphore: The semaphore's name.
holders: Who holds it.
status.artifactRepositoryRef: The repository that was chosen at the start.
artifactRepositoryRef.namespace: The ConfigMap's namespace.
artifactRepositoryRef.default: Whether it is the one in the controller's configuration.
artifactRepository: Its settings, as in the controller's configuration.
artifactGCStatus: How far the deletion of artifacts has come.
strategiesProcessed: The strategies that have been acted on.
podsRecouped: The deleting pods whose results have been read.
notSpecified: Whether no artifact is to be deleted.
taskResultsCompletionStatus: For each node, whether Argo's controller has its final task result.

# Between the controller and its pods
attempt: Which run of the node this belongs to.
tasks.secrets: The secret parameters of the task, by the marker that stands for each in it.
WorkflowTaskResult.message: The executor's report.
WorkflowTaskSet.spec.tasks: Templates with their tags replaced, by node ID.
WorkflowTaskSet.status.nodes: The agent's results, by node ID.
artifactsByNode: The artifacts to delete, by node ID.
artifactResultsByNode: What became of them, by node ID.
artifactResults: By artifact name.
artifactResults.name: The artifact's name.
success: Whether it was deleted.
artifactResults.error: Why it was not.
