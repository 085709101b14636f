# Generated from packages/images/src/definitions.ts by `npm run generate`.
# For a pipeline that builds with Docker: docker buildx build --target controller --tag tiphys/controller .
# `npm run release` makes the same images with no container engine.

FROM --platform=$BUILDPLATFORM mambaorg/micromamba:2 AS micromamba

FROM --platform=$BUILDPLATFORM node:24 AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /src
COPY . .
ARG TARGETARCH
RUN --mount=type=cache,target=/root/.cache/tiphys npm run build && node packages/images/src/write-roots.ts $TARGETARCH /out

FROM scratch AS controller
ARG REPOSITORY=tiphys TAG=latest
COPY --from=build /out/controller /
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
ENV NODE_ENV=production
ENV ARGO_EXECUTOR_IMAGE=$REPOSITORY/executor:$TAG
ENV ARGO_AGENT_IMAGE=$REPOSITORY/agent:$TAG
ENV NODE_OPTIONS=--max-semi-space-size=8
USER 8737:8737
ENTRYPOINT ["node","/app/main.mjs"]

FROM scratch AS executor
ARG REPOSITORY=tiphys TAG=latest
COPY --from=build /out/executor /
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
ENV NODE_ENV=production
ENV NODE_OPTIONS=--max-semi-space-size=1
USER 8737:8737
ENTRYPOINT ["node","/app/main.mjs"]

FROM scratch AS agent
ARG REPOSITORY=tiphys TAG=latest
COPY --from=build /out/agent /
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
ENV NODE_ENV=production
USER 8737:8737
ENTRYPOINT ["node","/app/main.mjs"]

FROM scratch AS server
ARG REPOSITORY=tiphys TAG=latest
COPY --from=build /out/server /
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
ENV NODE_ENV=production
USER 8737:8737
ENTRYPOINT ["node","/app/main.mjs"]
