images:
  # Each image is REPOSITORY/APP:TAG, unless it is given whole below.
  repository: tiphys
  tag: ''
  controller: ''
  executor: ''
  agent: ''
  server: ''
  # Names of Secrets, for the controller, the server and the accounts of `workflows`. Each namespace needs its own copy.
  pullSecrets: []

# Serve one namespace, with no cluster-wide right: `managedNamespace`, or else the release's own.
namespaced: false
managedNamespace: ''

# The keys of workflow-controller-configmap. A string is taken as YAML text, as in the ConfigMap itself.
config: {}
# Turn it off to keep a ConfigMap that exists.
createConfigMap: true

# The CRDs stay when the release is uninstalled, since deleting them deletes every workflow.
installCRDs: true

controller:
  enabled: true
  replicas: 1
  # `hook` has `helm uninstall` remove the controller's finalizers. `cronJob` is for tools that run no hooks.
  uninstaller: hook
  extraArgs: []
  extraEnv: []
  resources:
    requests: { cpu: 100m, memory: 128Mi }
  volumeMounts: []
  serviceAccountAnnotations: {}
  podAnnotations: {}
  podLabels: {}
  # Fields of a PodDisruptionBudget's spec, such as `maxUnavailable: 1`. With none, there is no budget.
  disruptionBudget: {}
  # Further fields of the pod's spec, such as tolerations, affinity, priorityClassName and volumes.
  podSpec:
    nodeSelector: { kubernetes.io/os: linux }
  # For the Prometheus operator, which may select by `labels`.
  serviceMonitor: { enabled: false, labels: {} }
  # A ConfigMap with the Grafana dashboard, which Grafana's sidecar finds by `labels`.
  dashboard: { enabled: false, labels: { grafana_dashboard: '1' } }

# A service account for workflows in each of these namespaces, which must exist.
workflows:
  namespaces: []
  serviceAccount: argo-workflow
  serviceAccountAnnotations: {}
  # Rules of its Role beyond those of the executor and the agent, such as what resource steps need.
  extraRules: []

server:
  enabled: true
  replicas: 1
  secure: true
  # With `server` among them, whoever reaches the port may use the whole API.
  authModes: []
  # The Secrets of the release's namespace that the server may read.
  secrets: [argo-server-tls, argo-postgres-config, argo-mysql-config]
  serviceType: ClusterIP
  serviceAnnotations: {}
  # The path under which the server is reached.
  baseHref: /
  ingress: { enabled: false, hosts: [], className: '', tlsSecret: '', annotations: {} }
  httpRoute: { enabled: false, hosts: [], parentRefs: [], annotations: {} }
  extraArgs: []
  extraEnv: []
  resources:
    requests: { cpu: 50m, memory: 128Mi }
  volumeMounts: []
  serviceAccountAnnotations: {}
  podAnnotations: {}
  podLabels: {}
  # Fields of a PodDisruptionBudget's spec, such as `maxUnavailable: 1`. With none, there is no budget.
  disruptionBudget: {}
  podSpec:
    nodeSelector: { kubernetes.io/os: linux }
