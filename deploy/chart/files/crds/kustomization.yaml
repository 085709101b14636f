# Generated from packages/core by `npm run generate`.
resources:
  - workflows.yaml
  - workflowtemplates.yaml
  - clusterworkflowtemplates.yaml
  - cronworkflows.yaml
  - workfloweventbindings.yaml
  - workflowtasksets.yaml
  - workflowtaskresults.yaml
  - workflowartifactgctasks.yaml
  - field-policy.yaml
  - field-policy-binding.yaml
