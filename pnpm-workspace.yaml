packages:
  - packages/*
  - apps/*
  - e2e
  - deploy
  - scripts

allowBuilds:
  esbuild: true
  '@bufbuild/buf': true
  protobufjs: false

verifyDepsBeforeRun: false
