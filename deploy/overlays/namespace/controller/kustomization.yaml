resources:
  - ../../../base/controller
  - access.yaml

patches:
  - target: { kind: Deployment }
    patch: |
      - { op: add, path: /spec/template/spec/containers/0/args/-, value: --namespaced }
  - target: { kind: CronJob }
    patch: |
      - { op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args/-, value: --namespaced }
