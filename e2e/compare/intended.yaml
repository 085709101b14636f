# Every intended difference from Argo. `npm run generate` writes the tables of docs/argo-differences.md from it.
# `npm run compare` passes over a difference that one of a row's `matches` fits.

Validation:
  - topic: HDFS
    tiphys: It is reached [through WebHDFS](artifacts.md#hdfs), and Kerberos is refused by name.
    argo: It speaks the native protocol, with Kerberos.
    reason: Node has no well-kept client for either.
  - topic: Mistakes that are sure to be met
    tiphys: An expression that does not parse, an invalid duration or a hook that lacks an input [refuses the workflow](lint.md#what-is-an-error), if nothing can keep that part from running.
    argo: The workflow fails when it comes to it.
    reason: Hours of work are not spent on a run that cannot succeed.
  - topic: Also accepted
    tiphys: An `image` that comes from `podSpecPatch`, a `timeout` in bare seconds, a tag in a step's `template`, a step's variables inside its `inline` template, `tasks.name` or, in a loop, `retries` in a task's arguments, a workflow parameter that holds `pod.name` as an argument, and `workflow.labels.KEY` for a label that is added later.
    argo: Refused.
    reason: Each has one clear meaning.
  - topic: Limits
    tiphys: '[Stated](limits.md), with a refusal beyond them.'
    argo: Few are stated.
    reason: One workflow must not stop the controller.

Tags and expressions:
  - topic: '[Tags](expressions.md) in a value'
    tiphys: A tag inside a step's output or an event's text stays as text.
    argo: A later pass may expand it.
    reason: Data must not read other variables.
  - topic: Tags in a workflow parameter
    tiphys: An expression reads the value with its tags replaced.
    argo: It reads them as text.
    reason: A parameter has one value.
  - topic: "`steps.name` in the entry point's arguments"
    tiphys: It is the step's name.
    argo: It is empty.
    reason: An empty name is of no use.
  - topic: Tags in an expression
    tiphys: A tag inside `{{=…}}` goes in as a string or a JSON literal.
    argo: It goes in as source code.
    reason: Data must not become code.
  - topic: The end of a tag
    tiphys: "`}}` inside an expression's strings or braces does not end the tag."
    argo: The first `}}` ends it.
    reason: Such a tag cannot work there.
  - topic: Fields of an item
    tiphys: '`{{item.key}}` gives a string as it is.'
    argo: It keeps JSON escapes, such as `\n`.
    reason: Values are exact.
  - topic: Big integers
    tiphys: Integers above 2^53 stay exact in JSON and in `when`.
    argo: They become floats.
    reason: Values are exact.
  - topic: '`when`'
    tiphys: '`when` takes `a in (a)` and `v1.2 == v1.2`.'
    argo: Both are errors.
    reason: Each has one clear meaning.
  - topic: Strings
    tiphys: Indexes into a string, and Sprig's string lengths, count characters. `'hello'[1]` is `'e'`.
    argo: Some count bytes. `'hello'[1]` is 101.
    reason: A part of a character is not text.
  - topic: Map keys
    tiphys: Map keys are strings, and `keys` and `values` come in sorted order.
    argo: The order varies.
    reason: A value must be the same after a restart.
  - topic: Numbers in maps
    tiphys: '`1 == 1.0` holds inside maps too.'
    argo: Inside maps it does not.
    reason: Equality has one meaning.
  - topic: Sprig's maps
    tiphys: '`sprig.set`, `unset` and `merge` give a new map.'
    argo: They also change their argument.
    reason: An expression must not change a variable.
  - topic: Sprig's errors
    tiphys: Bad input to `sprig.b64dec`, and an unknown zone in `sprig.dateInZone`, are errors.
    argo: They give the error's text, and the time in UTC.
    reason: Those are wrong results.
  - topic: Time zone
    tiphys: The local time zone is always UTC.
    argo: It is the controller's, which is UTC in its image.
    reason: A plan must give what the cluster gives.
  - topic: Byte literals
    tiphys: There are no byte literals (`b"…"`).
    argo: expr-lang has them.
    reason: No variable or function takes bytes.

Failure, hooks and stopping:
  - topic: '`dag.failFast: true`'
    tiphys: '[No further task starts](workflows.md#failure).'
    argo: 'It is the same as unset: other branches go on.'
    reason: Argo's documentation says so, and the DAG fails either way.
  - topic: '`failFast` on a template'
    tiphys: Running members finish. Those that never start are Omitted nodes.
    argo: They have no node, and the DAG can end with nodes still Running.
    reason: A completed workflow has no live node.
    matches:
      - workflow: '"failFast":true'
        fact: ': (phase|children)$'
  - topic: Messages
    tiphys: They begin with Argo's words, and go on with the step, the cause or the remedy. A failed DAG or looped task says `child 'ID' failed`.
    argo: They end there. A failed DAG has no message.
    reason: The cause should be in sight.
  - topic: A step that cannot be evaluated, or whose pod is refused
    tiphys: It has a node in Error, and its group has Failed.
    argo: Its group is in Error, and it may have no node.
    reason: The node shows which step it was, and a retry starts there.
    matches:
      - fact: '\]: phase$'
        tiphys: ^Failed$
        argo: ^Error$
        argoSays: ^(failed to resolve references|step group deemed errored)
      - fact: ': phase$'
        tiphys: ^Error$
        argo: ^$
        tiphysSays: absent optional
      - workflow: '"when"'
        fact: '\]: children$'
        argo: ^$
  - topic: An optional input whose optional output was not written
    tiphys: The step runs without it.
    argo: The workflow can fail.
    reason: Both ends say that it may be missing.
    matches:
      - workflow: '"optional":true.*"from"|"from".*"optional":true'
        fact: ': (phase|children)$'
        tiphys: ^Succeeded$|^WF
        argo: ^(Failed|Error|)$
  - topic: Hooks of a looped step
    tiphys: They run for each member, and `steps.NAME.status` is that member's.
    argo: An expression that reads the status fails the workflow.
    reason: It has one clear meaning.
  - topic: Exit handler of a looped task
    tiphys: It runs for each member.
    argo: It runs for the whole loop, and for some of the members.
    reason: Which members get one is chance there.
    matches:
      - workflow: '"dag".*"with(Items|Param|Sequence)"'
        fact: '\.onExit: phase$'
      - workflow: '"dag".*"with(Items|Param|Sequence)"'
        fact: ': children$'
        argo: \.onExit$
  - topic: Other hooks of a looped task
    tiphys: One that uses `item` runs for each member.
    argo: All run once, for the whole loop.
    reason: '`item` has no value for the whole loop.'
  - topic: Edges after a retried step, container set or looped task with hooks
    tiphys: They start at its last attempt or its members.
    argo: They start at a hook instead, or as well.
    reason: A hook is not what the next step depends on.
    matches:
      - workflow: '"containerSet"|"retryStrategy"'
        fact: '\.(onExit|hooks\.[^.]+): children$'
        tiphys: ^$
  - topic: A hook on a container set's success, in a DAG
    tiphys: It fires.
    argo: It can be missed.
    reason: Its expression holds.
    matches:
      - workflow: '"dag".*"containerSet"'
        fact: '\.hooks\.[^.]+: phase$'
        argo: ^$
      - workflow: '"dag".*"containerSet"'
        fact: ': children$'
        tiphys: \.hooks\.
        argo: ^(?!.*\.hooks\.)
  - topic: Stop and terminate
    tiphys: 'A stopped suspend step says `workflow shutdown with strategy:  Stop`. The dependants of a stopped task are Omitted.'
    argo: It says `Stopped with strategy 'Stop'`. They have no node.
    reason: All stopped steps end alike.
  - topic: A stopped step
    tiphys: Its node [ends when its pod has](steps.md#stopping), and so does a daemon's. A pod that had not started is deleted.
    argo: It ends at once, and what follows can overlap with it.
    reason: A lock must hold while the command runs.
    matches:
      - workflow: '"daemon":true'
        fact: ': exitCode$'
        argo: ^$
  - topic: A daemon that is stopped
    tiphys: It has Succeeded.
    argo: So it has, unless its exit code is seen first.
    reason: That is chance there.
    matches:
      - workflow: '"daemon":true'
        fact: ': phase$'
        tiphys: ^Succeeded$
        argoSays: exit code 143
  - topic: A container that can never start
    tiphys: The step [ends in Error](steps.md#steps-that-cannot-start).
    argo: It stays Pending.
    reason: Nothing would ever change.
  - topic: A command that does not exist
    tiphys: The exit code is [128, or 127 in a wrapped step](steps.md#what-the-launcher-changes).
    argo: It is 64.
    reason: They are the runtime's and the shell's.
    matches:
      - fact: ': exitCode$'
        tiphys: ^12[678]$
        argo: ^64$
      - fact: ': log of '
        tiphys: ^$
        argo: executable file not found
  - topic: "A container set's `retries: 2`"
    tiphys: The command runs up to three times.
    argo: It runs up to twice.
    reason: Argo's documentation calls them retries.
    matches:
      - workflow: '"containerSet":.*"retries"'
        fact: ': (log of .*|output artifact .*-logs)$'
  - topic: A member whose dependency is killed
    tiphys: It ends in Error with 64, as for any failed dependency.
    argo: It is signalled, and fails with 143.
    reason: Its command never ran.
    matches:
      - workflow: '"containerSet"'
        fact: ': (phase|exitCode)$'
        tiphysSays: exit code 64
        argoSays: exit code 143
  - topic: A workflow that is deleted while it runs
    tiphys: Its steps are stopped, and artifact GC follows.
    argo: With artifact GC it runs to its end first.
    reason: A deletion asks for an end.

Retry and resubmit:
  - topic: Retry
    tiphys: '[The controller does it](retry-and-stop.md), so a label is enough. The workflow is `Pending` meanwhile.'
    argo: The server or the CLI does it, and the phase is empty meanwhile.
    reason: Only one writer can get it right.
  - topic: A retry of a running workflow
    tiphys: '[Its failed steps run again](repair.md).'
    argo: It is refused.
    reason: Hours of other work need not be waited for.
  - topic: A selector without `restartSuccessful`
    tiphys: Only the failures that match run again.
    argo: It is ignored.
    reason: A field that is accepted is acted on.
  - topic: A failed step whose hook succeeded
    tiphys: A retry runs it again.
    argo: It stays failed.
    reason: The retry could not succeed.
  - topic: A retry with other parameters
    tiphys: Loop members that succeeded are kept, and [decisions are taken again](retry-and-stop.md#other-parameters).
    argo: Members of a reopened group run again. Other skipped steps stay skipped.
    reason: A workflow could succeed without its work.
  - topic: A retry of a suspended workflow
    tiphys: It runs.
    argo: It stays suspended.
    reason: A retry asks for a run.
  - topic: A memoized resubmit
    tiphys: '[Hooks of templates fire again](retry-and-stop.md#resubmitting-with---memoized), and a kept step has no attempts.'
    argo: Every pod that succeeded is kept.
    reason: Hooks must tell of the new run.
  - topic: Resubmitting through the server
    tiphys: The copy keeps only owners that still exist.
    argo: It keeps all, and is collected if they are gone.
    reason: The copy would be lost.
  - topic: Daemons in a retry
    tiphys: They start again.
    argo: They stay ended.
    reason: The steps that run again need them.
  - topic: Pod GC after a retry
    tiphys: It covers the pods of every run.
    argo: The earlier run's pods stay.
    reason: They would leak.

Step pods:
  - topic: Containers
    tiphys: '[Most have only your container](steps.md#plain-and-wrapped-steps), in a pod that shares its processes. Each pod has the finalizer `workflows.argoproj.io/status` until its result is stored.'
    argo: All have `init` and `wait`. The finalizer is optional.
    reason: Speed, virtual nodes, and no lost result.
  - topic: Input artifacts
    tiphys: They [belong to the step's user](steps.md#users). Virtual nodes get [no init container](virtual-nodes.md#input-artifacts).
    argo: They belong to the executor's user, and an init container always loads them.
    reason: Files keep their modes, so their user must own them.
  - topic: The command's own name
    tiphys: It is as written, such as `sh`.
    argo: It is the path at which it was found.
    reason: So it is in any other pod.
    matches:
      - fact: ': log of '
        tiphys: '(^|\n)sh: '
        argo: '(^|\n)/\S+/sh: '
  - topic: The umask
    tiphys: It is the image's, and 0 only where [users share a volume](steps.md#users).
    argo: It is always 0.
    reason: New files should not be open to all.
    matches:
      - fact: ': log of '
        tiphys: -rw-r--r--
        argo: -rw-rw-rw-
  - topic: An input folder that a volume already holds
    tiphys: The artifact is merged into it.
    argo: The step ends in Error, so a retry cannot succeed.
    reason: An attempt should not depend on the last.
  - topic: The executor's container
    tiphys: It requests 10m and 64Mi, and is [root only to handle files](steps.md#users). Its image comes only from the controller's flag.
    argo: It has no requests. `executor.image` can name its image.
    reason: That would be Argo's executor.
  - topic: Stopping containers
    tiphys: "[By the pod's deadline](steps.md#stopping). `kill-cmd` annotations have no effect."
    argo: By `pods/exec`.
    reason: That right reaches into every pod.
  - topic: Entrypoints
    tiphys: A tag is [checked again](steps.md#entrypoints) after five minutes.
    argo: The first answer is kept, and shared between namespaces.
    reason: A tag can be moved.
  - topic: Windows
    tiphys: '[Plain steps run](steps.md#windows), and any other ends in Error.'
    argo: Its executor has a build for Windows.
    reason: The launcher is a Linux program.
  - topic: '`result`'
    tiphys: '[Whole up to 1 MiB](steps.md#values-are-exact). A larger one, or a value that is not UTF-8, is an error.'
    argo: The last 256 KiB are kept, and invalid bytes are replaced.
    reason: Those are wrong results.
  - topic: WorkflowTaskResults
    tiphys: Only for large outputs and progress, [signed and under a secret name](steps.md#rights).
    argo: One for each pod, under its node's ID. A step without the right ends in Error.
    reason: Most steps then need no right.
    matches:
      - fact: ': phase$'
        tiphys: Succeeded
        argoSays: workflowtaskresults.argoproj.io is forbidden

Artifacts and caches:
  - topic: An artifact with a key and only some fields of its store
    tiphys: '[Those fields are used](artifacts.md#repositories).'
    argo: They are ignored.
    reason: A field that is accepted is acted on.
  - topic: The default artifact key
    tiphys: '[Has the namespace, the UID and the run](artifacts.md#keys). Set `keyFormat` for another.'
    argo: '`{{workflow.name}}/{{pod.name}}`, which workflows of one name share.'
    reason: One workflow could overwrite another's.
  - topic: '`archive: none`'
    tiphys: '[Keeps links, empty folders and modes](artifacts.md#with-no-archive), and removes what an earlier attempt left.'
    argo: Keeps files' contents alone.
    reason: That is a loss.
  - topic: Artifact GC
    tiphys: "[Its pods need no right](artifacts.md#garbage-collection), and run as the workflow's account unless another is named."
    argo: They read WorkflowArtifactGCTasks.
    reason: Fewer rights.
  - topic: Memoization
    tiphys: '[Each namespace has its own caches](memoization.md). A full cache makes room, a fault of the cache fails no step, and an entry whose artifacts are collected is a miss.'
    argo: All namespaces share them. A full or unreadable cache ends the step in Error.
    reason: One team would get another's outputs.

The agent:
  - topic: Resource steps
    tiphys: 'They [run in the agent](agent.md#resource-steps), which needs [its rights](agent.md#rights): see [Taking over](#taking-over). The node has the type `Plugin`, and no `exitCode` or pod. Only [some flags](agent.md#flags) are taken.'
    argo: Each is a pod that runs kubectl.
    reason: One pod serves them all.
    matches:
      - workflow: '"resource":'
        fact: ': type$'
        tiphys: ^Plugin$
        argo: ^Pod$
      - workflow: '"resource":'
        fact: ': (exitCode|log of main)$'
        tiphys: ^$
  - topic: HTTP steps and plugin calls
    tiphys: They carry an [`Idempotency-Key`](agent.md#repeated-calls).
    argo: They carry no key.
    reason: A server can tell a repeated call.
  - topic: Plugins
    tiphys: "[One in the workflow's namespace hides the controller's](agent.md#executor-plugins), and only those in use start."
    argo: All start.
    reason: Fewer containers hold the token.

The status:
  - topic: '`storedTemplates`'
    tiphys: Every template that can be reached is stored at the start. Those of a `workflowTemplateRef` are only in `storedWorkflowTemplateSpec`.
    argo: The entrypoint of a `workflowTemplateRef` is in both.
    reason: An edit must not change a running workflow.
  - topic: The first write
    tiphys: It says Running, and can come before the first pod and the first waiting node.
    argo: Both are there by then.
    reason: What cannot be worked out again is stored first.
  - topic: Other fields
    tiphys: Empty objects are left out, and there is no `taskResultsCompletionStatus`. A steps template's output artifact has no `path`, and a global one keeps its step's.
    argo: The other way round.
    reason: The object holds more steps.
  - topic: Compressed nodes
    tiphys: It writes gzip, and reads zstd and brotli too.
    argo: It writes those if configured.
    reason: Released clients read gzip alone.

Schedules:
  - topic: '`@every` and `stopStrategy`'
    tiphys: "[`@every` counts from the CronWorkflow's creation](schedules.md), and a stopped one starts again if its strategy no longer holds."
    argo: It counts from the controller's start. A stop is final.
    reason: A restart must not move a schedule.
  - topic: Daylight saving
    tiphys: A time of day that is skipped or repeated [runs once](schedules.md#daylight-saving).
    argo: It runs never or twice.
    reason: Those are wrong results.
  - topic: Missed slots
    tiphys: They are [reported](schedules.md#missed-slots). Resuming starts no slot of the past.
    argo: They leave no trace. Resuming can start one within `startingDeadlineSeconds`.
    reason: A lost run should be noticed.

The server and the database:
  - topic: The archive
    tiphys: A finalizer holds a completed workflow until it is archived, and [each run](archive.md#runs) has a record. A list gives the live workflow, labelled `Archived`, while there is one.
    argo: A workflow that is deleted early has no record, and a retry replaces it. A list gives the record, labelled `Persisted`.
    reason: No record is lost.
  - topic: Database TLS
    tiphys: It is used when the server offers it.
    argo: It is off unless asked for.
    reason: A safe default.
  - topic: Database locks
    tiphys: A row in this controller's name whose workflow does not exist is released.
    argo: It holds its place.
    reason: It would block the lock for ever.
  - topic: Artifacts through the server
    tiphys: "[Only from declared stores](api.md#which-stores-the-server-opens), and with the server's identity only a namespace's own keys. A missing one is 404, and pages get no `allow-same-origin`."
    argo: From any location that a workflow names. A missing one is 500.
    reason: A caller must not get the server's reach.
  - topic: Sign-on without `rbac`
    tiphys: '[Rules apply all the same](sign-on.md#who-may-do-what).'
    argo: Everyone acts as the server's account.
    reason: A safe default.
  - topic: Events
    tiphys: "[The call returns once the workflows exist](events.md). Tags in an event's text stay text."
    argo: It can return at once, and queue the event.
    reason: No event is lost.
  - topic: Webhooks and sign-on
    tiphys: The server asks for short-lived tokens, in namespaces that [allow it](events.md#webhooks).
    argo: It reads token Secrets.
    reason: No lasting token is needed.
  - topic: Web UI
    tiphys: '[Its own](web-ui.md), at the same paths. It has no pages for event sources or sensors, and `navColor` colours a stripe.'
    argo: It has them.
    reason: Not built yet.
  - topic: Argo Events
    tiphys: Event sources and sensors are served over REST alone.
    argo: Over gRPC too.
    reason: No stock client calls them there, and REST needs no copy of their types.
  - topic: CORS, HSTS and `X-Frame-Options`
    tiphys: '[The headers](api.md#flags) are on every HTTP response. CORS allows tokens, not cookies.'
    argo: They are on the UI's files. Its preflights allow cookies.
    reason: Another site must not act as the user.

Installation:
  - topic: Configuration
    tiphys: '[Some keys](configuration.md#keys), [flags and variables](configuration.md#argos-settings-without-effect) have no effect. A missing ConfigMap means the defaults.'
    argo: They have one.
    reason: They tune parts that Tiphys lacks.
  - topic: '`retentionPolicy`'
    tiphys: A phase that it does not name has no limit. Those that finished first go.
    argo: None of that phase are kept. Those that were created first go.
    reason: That is a loss.
  - topic: '[`workflowRestrictions`](security.md#workflow-restrictions)'
    tiphys: The allow-list reaches into `arguments`, whose values stay text. The controller believes only a status that it has [sealed](security.md#the-status-is-sealed).
    argo: '`arguments` is open as a whole, and any status is believed.'
    reason: Each is a way around the restrictions.
  - topic: Leader election
    tiphys: The lease is always used, and all replicas share the workflows.
    argo: One replica works, and `LEADER_ELECTION_DISABLE` turns the election off.
    reason: Two controllers overlap in a roll-out.
  - topic: The server's `--managed-namespace`
    tiphys: It counts without `--namespaced` too.
    argo: It is then ignored.
    reason: A flag that is accepted is acted on.
  - topic: CRDs
    tiphys: They describe the fields and check none. [An admission policy](lint.md#in-kubernetes) refuses what clients cannot decode, tells kubectl of unknown fields, and keeps other clients' for the controller to report.
    argo: The full CRDs have the API server check types, and drop unknown fields.
    reason: A misspelt field is noticed, whichever client sent it.
  - topic: Roles
    tiphys: The controller writes ConfigMaps and Secrets, reads pods' logs, and has no `pods/exec`. The server has no right to workflows of its own.
    argo: The controller has `pods/exec`. The server may change workflows and pods.
    reason: Fewer rights.
  - topic: Uninstalling
    tiphys: '[A Job removes the finalizers](install.md#uninstalling) first.'
    argo: Only workflows with artifact GC have one by default.
    reason: Pods and workflows could not be deleted afterwards.

Observability:
  - topic: Logs
    tiphys: JSON by default, on stdout. The executor's lines are its own.
    argo: Text by default, on stderr.
    reason: Collectors read JSON.
    matches:
      - workflow: '"data":\{"(source|transformation)"'
        fact: ': log of main$'
        tiphys: Executor started
  - topic: Metrics
    tiphys: There is no `client_rate_limiter_latency`, `deprecated_feature`, `workflow_ttl_queue`, `promhttp_*` or `go_*`. [`metricsConfig`](observability.md#metricsconfig) reloads live.
    argo: It has them.
    reason: They measure parts that Tiphys lacks.
  - topic: Users' metrics
    tiphys: The series are [bounded](observability.md). `metricsTTL` clears histograms too, a changed `help` is accepted, and durations are whole seconds.
    argo: They are unbounded. Histograms stay, and a changed `help` is an error.
    reason: One workflow must not fill the controller's memory.
  - topic: Traces
    tiphys: There are no spans from inside pods, and no `reconcile_workflow`. A trace stays whole across a change of controller.
    argo: The executor sends spans. A restart cuts them.
    reason: Most pods have no executor.
