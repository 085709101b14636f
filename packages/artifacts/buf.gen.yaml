version: v2
clean: true
inputs:
  - directory: ../../proto
    paths:
      - ../../proto/services/artifact_plugin.proto
plugins:
  - local: node_modules/.bin/protoc-gen-ts_proto
    out: src/generated
    opt:
      - outputServices=grpc-js
      - useOptionals=all
      - outputJsonMethods=false
      - outputPartialMethods=false
      - exportCommonSymbols=false
      - annotateFilesWithVersion=false
      - comments=false
