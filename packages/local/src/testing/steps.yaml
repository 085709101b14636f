name: a result, a parameter and a folder pass to the next step
spec:
  templates:
    - name: main
      steps:
        - - { name: make, template: make }
        - - name: use
            template: use
            arguments:
              parameters:
                [{ name: text, value: '{{steps.make.outputs.result}} {{steps.make.outputs.parameters.size}}' }]
              artifacts: [{ name: tree, from: '{{steps.make.outputs.artifacts.tree}}' }]
    - name: make
      script:
        command: [sh]
        source: |
          mkdir -p /out/tree /etc/made && printf '#!/bin/sh\necho packed\n' > /out/tree/tool && chmod 755 /out/tree/tool
          echo 7 > /tmp/real && ln -s /tmp/real /etc/made/size
          echo first > /dev/stdout; echo noise > /dev/stderr; echo second
      outputs:
        parameters:
          - { name: size, valueFrom: { path: /etc/made/size } }
          - { name: absent, valueFrom: { path: /tmp/absent, default: none } }
        artifacts: [{ name: tree, path: /out/tree }, { name: maybe, path: /tmp/maybe, optional: true }]
    - name: use
      inputs:
        parameters: [{ name: text }]
        artifacts: [{ name: tree, path: /usr/local/in }, { name: raw, path: /bin/note, raw: { data: noted } }]
      container:
        command:
          [
            sh,
            -c,
            '/usr/local/in/tool; cat /bin/note; echo; test ! -e /tmp/real && echo "$0" | tail -1',
            '{{inputs.parameters.text}}',
          ]
log: [packed, noted, second 7]
nodes:
  make: { outputs: { result: "first\nsecond", parameters: [{ value: '7' }, { value: none }] } }
---
name: a missing output is an Error, and a failure keeps its exit code and what it wrote
spec:
  templates:
    - name: main
      dag:
        failFast: false
        tasks:
          [{ name: lazy, template: lazy }, { name: broken, template: broken }, { name: unknown, template: unknown }]
    - name: lazy
      container: { command: ['true'] }
      outputs: { parameters: [{ name: p, valueFrom: { path: /tmp/p } }] }
    - name: broken
      container: { command: [sh, -c, 'echo half > p; exit 3'], workingDir: /usr/src/app }
      outputs: { parameters: [{ name: p, valueFrom: { path: p } }] }
    - { name: unknown, container: { command: [no-such-program] } }
phase: Failed
nodes:
  lazy:
    {
      phase: Error,
      message: 'output parameter p: /tmp/p: no such file or directory. Write it, or set valueFrom.default.',
    }
  broken:
    { phase: Failed, message: 'main: Error (exit code 3)', outputs: { exitCode: '3', parameters: [{ value: half }] } }
  unknown: { phase: Failed, outputs: { exitCode: '127' } }
---
name: variables and volumes come from the files, and a secret parameter is masked
spec:
  arguments: { parameters: [{ name: token, valueFrom: { secretKeyRef: { name: login, key: token } } }] }
  volumes: [{ name: settings, configMap: { name: settings } }, { name: login, secret: { secretName: login } }]
  podSpecPatch: '{"containers":[{"name":"main","env":[{"name":"PATCHED","value":"too"}]}]}'
  templates:
    - name: main
      script:
        command: [sh]
        env:
          - { name: COLOUR, valueFrom: { configMapKeyRef: { name: settings, key: colour } } }
          - { name: KEY, valueFrom: { secretKeyRef: { name: login, key: key } } }
          - { name: POD, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
          - { name: MIXED, value: '$(COLOUR) $$(COLOUR) $(NONE)' }
        volumeMounts: [{ name: settings, mountPath: /etc/colour, subPath: colour }, { name: login, mountPath: /login }]
        source: |
          echo "$MIXED $POD $PATCHED $(cat /etc/colour)"; echo "$KEY" | tail -1
          touch /login/new 2>/dev/null || echo read-only
          [ '{{workflow.parameters.token}}' = "$(cat /login/token)" ] && echo 'it is {{workflow.parameters.token}}' | tee /tmp/p
      outputs: { parameters: [{ name: p, valueFrom: { path: /tmp/p } }] }
log: [green $(COLOUR) $(NONE) case too green, line two, read-only, 'it is [redacted]']
nodes:
  case: { outputs: { parameters: [{ value: 'it is [redacted]' }] } }
---
name: retries and an exit handler share a claim, and a mutex keeps steps apart
spec:
  onExit: report
  volumeClaimTemplates: [{ metadata: { name: work }, spec: { accessModes: [ReadWriteOnce] } }]
  templates:
    - name: main
      steps: [[{ name: alone, template: alone, withSequence: { count: '3' } }], [{ name: flaky, template: flaky }]]
    - name: alone
      synchronization: { mutexes: [{ name: one }] }
      container:
        command: [sh, -c, 'mkdir /work/held && sleep 0.2 && rmdir /work/held']
        volumeMounts: &work [{ name: work, mountPath: /work }]
    - name: flaky
      retryStrategy: { limit: 3 }
      container: { command: [sh, -c, 'echo {{retries}} >> /work/tries; test {{retries}} = 2'], volumeMounts: *work }
    - {
        name: report,
        container: { command: [sh, -c, 'echo {{workflow.status}} $(cat /work/tries)'], volumeMounts: *work },
      }
log: [Succeeded 0 1 2]
---
name: an init container, a sidecar and the members of a set run in their order
spec:
  templates:
    - name: main
      volumes: [{ name: shared, emptyDir: {} }]
      initContainers:
        [{ name: first, image: busybox, command: [sh, -c, 'echo init > /s/log'], mirrorVolumeMounts: true }]
      sidecars:
        - name: side
          image: busybox
          command: [sh, -c, 'trap "echo dismissed; exit 9" TERM; touch /s/up; sleep 600 & wait']
          mirrorVolumeMounts: true
      containerSet:
        volumeMounts: [{ name: shared, mountPath: /s }]
        retryStrategy: { retries: 1 }
        containers:
          - {
              name: a,
              image: busybox,
              command:
                [
                  sh,
                  -c,
                  'until [ -e /s/up ]; do sleep 0.05; done; echo a >> /s/log; [ -e /s/again ] || ! touch /s/again',
                ],
            }
          - { name: main, image: busybox, dependencies: [a], command: [sh, -c, 'echo $(cat /s/log)'] }
log: [init a a, dismissed]
nodes:
  a: { phase: Succeeded }
---
name: a member whose dependency fails does not run
spec:
  templates:
    - name: main
      containerSet:
        containers:
          - { name: a, image: busybox, command: ['false'] }
          - { name: b, image: busybox, dependencies: [a], command: ['true'] }
phase: Failed
nodes:
  a: { phase: Failed }
  b: { phase: Error }
---
name: a daemon is ready by its probe, and is stopped when its steps have ended
spec:
  templates:
    - name: main
      steps:
        - - { name: serve, template: serve }
        - - { name: use, inline: { container: { command: [echo, 'used {{steps.serve.ip}}'] } } }
    - name: serve
      daemon: true
      container:
        command:
          [
            sh,
            -c,
            'trap "cat /tmp/hook; exit 0" TERM; sleep 0.3; echo ready; sleep 0.3; touch /tmp/up; sleep 600 & wait',
          ]
        readinessProbe: { exec: { command: [cat, /tmp/up] }, timeoutSeconds: 30 }
        lifecycle: { preStop: { exec: { command: [sh, -c, 'echo stopped > /tmp/hook'] } } }
log: [ready, used 127.0.0.1, stopped]
nodes:
  serve: { phase: Succeeded }
---
name: time limits end a step, also one that ignores SIGTERM, and so does a liveness probe
spec:
  podSpecPatch: '{"terminationGracePeriodSeconds":1}'
  templates:
    - name: main
      dag:
        {
          failFast: false,
          tasks: [{ name: deaf, template: deaf }, { name: slow, template: slow }, { name: sick, template: sick }],
        }
    - { name: deaf, activeDeadlineSeconds: 2, container: { command: [sh, -c, 'trap "" TERM; sleep 600'] } }
    - { name: slow, timeout: 2s, container: { command: [sleep, '600'] } }
    - name: sick
      container: { command: [sleep, '600'], livenessProbe: { exec: { command: ['false'] }, failureThreshold: 1 } }
phase: Failed
nodes:
  deaf: { phase: Failed, message: Pod was active on the node longer than the specified deadline }
  slow: { phase: Failed }
  sick: { phase: Failed, outputs: { exitCode: '143' } }
---
name: a loop's artifacts fan in, a memoized step runs once, and a bucket is a local folder
spec:
  templates:
    - name: main
      steps:
        - - {
              name: part,
              template: part,
              withItems: [a, b],
              arguments: { parameters: [{ name: text, value: '{{item}}' }] },
            }
        - - { name: again, template: part, arguments: { parameters: [{ name: text, value: a }] } }
        - - {
              name: join,
              template: join,
              arguments: { artifacts: [{ name: parts, from: '{{steps.part.outputs.artifacts.part}}' }] },
            }
    - name: part
      inputs: { parameters: [{ name: text }] }
      memoize: { key: '{{inputs.parameters.text}}', cache: { configMap: { name: parts } } }
      container: { command: [sh, -c, 'echo {{inputs.parameters.text}} > /tmp/part'] }
      outputs:
        artifacts:
          - { name: part, path: /tmp/part }
          - {
              name: copy,
              path: /tmp/part,
              s3: { endpoint: '127.0.0.1:1', bucket: theirs, key: '../../{{inputs.parameters.text}}' },
            }
    - name: join
      inputs:
        artifacts:
          [
            { name: parts, path: /parts },
            { name: copy, path: /copy, s3: { endpoint: '127.0.0.1:1', bucket: theirs, key: ../../b } },
          ]
      container: { command: [sh, -c, 'echo $(cat /parts/0 /parts/1 /copy)'] }
log: [a b b]
nodes:
  again: { memoizationStatus: { hit: true } }
