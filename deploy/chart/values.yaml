images:
  # Each image is REPOSITORY/APP:TAG, unless it is given whole below.
  repository: tiphys
  tag: ''
  controller: ''
  executor: ''
  agent: ''
  server: ''
  # Names of Secrets, for the controller's and the server's images.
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
  # Further fields of the pod's spec, such as tolerations, affinity, priorityClassName and volumes.
  podSpec:
    nodeSelector: { kubernetes.io/os: linux }

server:
  enabled: true
  replicas: 1
  secure: true
  # With `server` among them, whoever reaches the port may use the whole API.
  authModes: []
  # The Secrets of the release's namespace that the server may read.
  secrets: [argo-server-tls, argo-postgres-config, argo-mysql-config]
  serviceType: ClusterIP
  extraArgs: []
  extraEnv: []
  resources:
    requests: { cpu: 50m, memory: 128Mi }
  volumeMounts: []
  serviceAccountAnnotations: {}
  podAnnotations: {}
  podSpec:
    nodeSelector: { kubernetes.io/os: linux }
