# Lets an overlay's `images` reach the images that the controller gives to pods, which it has in variables.
images:
  - kind: Deployment
    path: spec/template/spec/containers/env/value
  - kind: CronJob
    path: spec/jobTemplate/spec/template/spec/containers/env/value
