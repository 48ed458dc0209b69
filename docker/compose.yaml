# Put the tokens in .env at the repository's root, then:
#   docker compose -f docker/compose.yaml up --build --detach --scale worker=2
name: dice-odds

x-service: &service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file: ../.env
  environment:
    REDIS_URL: redis://redis:6379
    PORT: "3000"
  depends_on:
    redis:
      condition: service_healthy
  # Every token is checked before Discord's login, so restarts for a wrong one use up no logins.
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp, /home/node/.cache]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  bot:
    <<: *service
    command: [serve, --role, bots]
    # For a reverse proxy on this host, which Slack over HTTP needs, and for /healthz and /metrics.
    ports: ["127.0.0.1:3000:3000"]

  worker:
    <<: *service
    command: [serve, --role, worker]
    # Two sandboxes at their limit of 512 MB, and the worker itself.
    mem_limit: 1536m

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

volumes:
  redis:
