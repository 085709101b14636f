import { apps, definitions, everyImage } from './definitions.ts';
import { searchPath } from './image.ts';

const buildStage = `# Generated from packages/images/src/definitions.ts by \`npm run generate\`.
# For a pipeline that builds with Docker: docker buildx build --target controller --tag tiphys/controller .
# \`npm run release\` makes the same images with no container engine.

FROM --platform=$BUILDPLATFORM mambaorg/micromamba:2 AS micromamba

FROM --platform=$BUILDPLATFORM node:24 AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /src
COPY . .
ARG TARGETARCH
RUN --mount=type=cache,target=/root/.cache/tiphys npm run build && node packages/images/src/write-roots.ts $TARGETARCH /out
`;

export function dockerfile(): string {
  const stages = apps.map((app) => {
    const env = { PATH: searchPath, ...everyImage.env, ...definitions('$REPOSITORY', '$TAG')[app].env };
    return [
      `FROM scratch AS ${app}`,
      'ARG REPOSITORY=tiphys TAG=latest',
      `COPY --from=build /out/${app} /`,
      ...Object.entries(env).map(([name, value]) => `ENV ${name}=${value}`),
      `USER ${everyImage.user}`,
      `ENTRYPOINT ${JSON.stringify(everyImage.entrypoint)}`,
      '',
    ].join('\n');
  });
  return [buildStage, ...stages].join('\n');
}
