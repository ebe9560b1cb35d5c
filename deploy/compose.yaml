# One machine, behind a proxy that ends TLS. Settings come from deploy/.env: see docs/production.md.
name: nimbus

x-nimbus: &nimbus
  image: nimbus
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 2m
  env_file: .env
  environment:
    DATABASE_URL: postgres://nimbus@postgres/nimbus
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env} # outside the URL, so it may hold any character
    # The web's port is open to this machine alone, whose proxy arrives from a gateway in one of Docker's ranges.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12,192.168.0.0/16}
    REDIS_URL: redis://redis/0
  depends_on:
    release: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  release:
    <<: *nimbus
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: release
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *nimbus
    command: web
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 1m

  payments: { <<: *nimbus, command: payments }
  turns: { <<: *nimbus, command: turns }
  imports: { <<: *nimbus, command: imports }
  beat: { <<: *nimbus, command: beat }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: nimbus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, nimbus]
      interval: 5s

  redis: # holds nothing that must survive a restart
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
