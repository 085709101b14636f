packages:
  - packages/*
  - apps/*
  - e2e
  - deploy
  - scripts

allowBuilds:
  esbuild: true
  '@bufbuild/buf': true
  core-js: false
  protobufjs: false

verifyDepsBeforeRun: false
