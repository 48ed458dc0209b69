# Build from the repository's root: docker build -f docker/Dockerfile -t dice-odds .
FROM node:22-bookworm-slim AS build
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    build-essential pkg-config python3 libcairo2-dev libpango1.0-dev libgif-dev libjpeg-dev \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app

# node-canvas is compiled, so that every architecture gets the same one, against Debian's cairo.
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts \
  && npm exec --call "node-gyp rebuild --jobs max --directory node_modules/canvas --nodedir /usr/local"

COPY tsconfig.json ./
COPY scripts/build.js scripts/
COPY examples examples
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# The Noto font draws the Chinese, Japanese and Korean titles that the bundled font lacks.
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    libcairo2 libpango-1.0-0 libpangocairo-1.0-0 libgif7 libjpeg62-turbo fonts-noto-cjk tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist

# Fails the build if a library is missing. The bot itself would fall back on its other canvas.
RUN node --eval "require('canvas')"

ENV NODE_ENV=production DATA_DIR=/data PORT=3000
USER node
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "node", "dist/cli/main.js"]
CMD ["serve"]
