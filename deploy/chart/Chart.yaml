apiVersion: v2
name: tiphys
description: A Kubernetes workflow engine that is a drop-in for Argo Workflows
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.30.0-0'
