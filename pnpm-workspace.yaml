packages:
  - packages/*
  - apps/*
  - e2e

allowBuilds:
  esbuild: true
  '@bufbuild/buf': true
  protobufjs: false

verifyDepsBeforeRun: false
