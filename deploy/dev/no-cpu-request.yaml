# Some of Argo's examples ask for two whole CPUs, which is all that a small machine has.
- op: remove
  path: /spec/template/spec/containers/0/resources/requests/cpu
