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

patchedDependencies:
  '@opentelemetry/otlp-grpc-exporter-base@0.302.0': patches/@opentelemetry__otlp-grpc-exporter-base@0.302.0.patch
  yaml@2.9.1: patches/yaml@2.9.1.patch

verifyDepsBeforeRun: false
