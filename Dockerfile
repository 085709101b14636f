# One image per target: docker build --target controller --tag tiphys/controller .
# packages/cluster/src/native/app-images.ts puts the same images together without a container engine.

FROM --platform=$BUILDPLATFORM mambaorg/micromamba:2 AS micromamba

FROM --platform=$BUILDPLATFORM node:24 AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /src
COPY package.json pnpm-lock.yaml pnpm-workspace.yaml ./
RUN npm install --global "$(node --print 'require("./package.json").packageManager')" && pnpm fetch
COPY . .
RUN CI=true pnpm install --frozen-lockfile
RUN --mount=type=cache,target=/root/.cache/tiphys node packages/cluster/src/write-app-files.ts /out

FROM node:24-slim AS base
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 8737 --user-group --create-home tiphys
ENV NODE_ENV=production
USER 8737:8737
ENTRYPOINT ["node", "/app/main.mjs"]

FROM base AS controller
# Where this release's other images are, for manifests that do not say.
ARG REPOSITORY=tiphys TAG=latest
ENV ARGO_EXECUTOR_IMAGE=$REPOSITORY/executor:$TAG ARGO_AGENT_IMAGE=$REPOSITORY/agent:$TAG
# V8 would size its young generation by the node's memory, and keep it after a burst.
ENV NODE_OPTIONS=--max-semi-space-size=8
COPY --from=build /out/controller /

FROM base AS agent
COPY --from=build /out/agent /

FROM base AS server
COPY --from=build /out/server /

FROM base AS executor
USER 0
RUN apt-get update \
  && apt-get install --yes --no-install-recommends git openssh-client \
  && rm -rf /var/lib/apt/lists/*
USER 8737:8737
# A small young generation frees an artifact's spent buffers sooner.
ENV NODE_OPTIONS=--max-semi-space-size=1
COPY --from=build /out/executor /
