# Two workers behind Caddy, which gets its own TLS certificate. See docs/deploy.md.
x-astroagent: &astroagent
  build: .
  env_file: .env
  environment:
    ASTROAGENT_HOME: /data
    ALLOWED_HOSTS: ${DOMAIN:?set DOMAIN in .env},localhost
    BEHIND_HTTPS_PROXY: "true"
    DATABASE_URL: postgres://astroagent:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/astroagent
    REDIS_URL: redis://redis
  volumes: [data:/data]

services:
  prepare:
    <<: *astroagent
    command: prepare
    depends_on:
      postgres: {condition: service_healthy}

  worker:
    <<: *astroagent
    restart: unless-stopped
    deploy: {replicas: 2}
    ulimits: {nofile: 65536}
    depends_on:
      prepare: {condition: service_completed_successfully}
      redis: {condition: service_started}

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", certificates:/data]
    networks: [default, public]
    depends_on: [worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: astroagent
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username astroagent
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

networks:
  # Without this, Docker relays IPv6 visitors from one address of its own, and they share one limit.
  public: {enable_ipv6: true}

volumes: {data: {}, postgres: {}, certificates: {}}
