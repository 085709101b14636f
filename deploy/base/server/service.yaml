# Generated from chart/templates/server/service.yaml by `npm run generate`.
apiVersion: v1
kind: Service
metadata:
  name: argo-server
  namespace: "argo"
spec:
  type: ClusterIP
  selector: { app: argo-server }
  ports:
    - { name: web, port: 2746, targetPort: web }
