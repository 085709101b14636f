- op: add
  path: /spec/template/spec/containers/0/args/-
  value: --executor-plugins
# The native cluster's registry has its certificate from the cluster's own authority.
- op: add
  path: /spec/template/spec/containers/0/env/-
  value: { name: NODE_EXTRA_CA_CERTS, value: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt }
