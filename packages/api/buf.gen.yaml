version: v2
inputs:
  - directory: ../../proto
    exclude_paths:
      - ../../proto/tiphys
      - ../../proto/services/artifact_plugin.proto
plugins:
  - local: node_modules/.bin/protoc-gen-ts_proto
    out: codecs
    strategy: all
    opt:
      - useOptionals=all
      # Without this the encoder skips zeros, and `parallelism: 0` is lost.
      - noDefaultsForOptionals=true
      - initializeFieldsAsUndefined=false
      # In a plain object, a user's key `__proto__` would not be a key.
      - useMapType=true
      - snakeToCamel=false
      - enumsAsLiterals=true
      - outputServices=grpc-js
      - outputJsonMethods=false
      - outputPartialMethods=false
      - exportCommonSymbols=false
      - emitImportedFiles=false
      - annotateFilesWithVersion=false
      - comments=false
      - importSuffix=.ts
