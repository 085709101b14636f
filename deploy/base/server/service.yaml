apiVersion: v1
kind: Service
metadata:
  name: argo-server
spec:
  selector: { app: argo-server }
  ports:
    - { name: web, port: 2746, targetPort: web }
