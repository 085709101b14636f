kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
networking:
  apiServerAddress: 127.0.0.1
nodes:
  - role: control-plane
    image: kindest/node:v1.34.3
    extraPortMappings:
      # The Tiphys server and the S3 store, by their node ports in deploy/dev.
      - { listenAddress: 127.0.0.1, hostPort: 2746, containerPort: 32746 }
      - { listenAddress: 127.0.0.1, hostPort: 2747, containerPort: 32747 }
# Workflows start many small pods at once.
kubeadmConfigPatches:
  - |
    kind: KubeletConfiguration
    maxPods: 250
    kubeAPIQPS: 500
    kubeAPIBurst: 1000
    registryPullQPS: 0
    serializeImagePulls: false
