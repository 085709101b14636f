resources:
  - ../../../base/server
  - access.yaml

patches:
  - target: { kind: Deployment }
    patch: |
      - { op: add, path: /spec/template/spec/containers/0/args/-, value: --namespaced }
