# The cluster joins this node port to the host's loopback.
apiVersion: v1
kind: Service
metadata:
  name: argo-server-loopback
  namespace: argo
spec:
  type: NodePort
  selector: { app: argo-server }
  ports:
    - { port: 2746, nodePort: 32746 }
