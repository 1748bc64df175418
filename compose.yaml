# The four services in containers, for a laptop:
#   test -f .env || python3 deploy/make_secrets.py compose > .env
#   docker compose up --wait
name: cuarenta

x-settings: &settings
  CUARENTA_SECRET: ${CUARENTA_SECRET:?run python3 deploy/make_secrets.py compose > .env}
  CUARENTA_OLD_SECRETS: ${CUARENTA_OLD_SECRETS:-}
  CUARENTA_CONTACT: ${CUARENTA_CONTACT:-}
  CUARENTA_REFUSED_WORDS: ${CUARENTA_REFUSED_WORDS:-}
  CUARENTA_SEASON_LENGTH: ${CUARENTA_SEASON_LENGTH:-}
  CUARENTA_SEASON_ZONE: ${CUARENTA_SEASON_ZONE:-}
  CUARENTA_DATABASE_DISK_GB: ${CUARENTA_DATABASE_DISK_GB:-}
  CUARENTA_KAFKA_SERVERS: kafka:9092
  CUARENTA_MATCH_URL: http://match:9040
  CUARENTA_SEASON_URL: http://season:9040
  CUARENTA_RIVALS_URL: http://ai-rivals:9040
  CUARENTA_GATEWAY_URL: http://gateway:9040

x-databases:
  - &match postgresql://cuarenta_match:${MATCH_PASSWORD:?}@postgres/cuarenta_match
  - &season postgresql://cuarenta_season:${SEASON_PASSWORD:?}@postgres/cuarenta_season
  - &gateway postgresql://cuarenta_gateway:${GATEWAY_PASSWORD:?}@postgres/cuarenta_gateway

# A service waits for Kafka and PostgreSQL by itself; the order matters for stopping.
x-service: &service
  depends_on: [kafka, postgres]
  read_only: true
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 20s
  # What `up --wait` waits for: Kafka and the database are within reach. It restarts nothing.
  healthcheck: &health
    test: [CMD, python, -Sc, &ask "import sys, urllib.request as r; r.urlopen(sys.argv[1])",
           "http://127.0.0.1:9040/healthz"]
    interval: 5s
    timeout: 10s
    start_period: 5m

services:
  gateway:
    <<: *service
    build: {context: ., target: gateway}
    image: cuarenta-gateway:dev
    environment: {<<: *settings, CUARENTA_DATABASE_URL: *gateway}
    ports: ["127.0.0.1:8040:8040"]
    healthcheck:
      <<: *health
      test: [CMD, python, -Sc, *ask, "http://127.0.0.1:8040/readyz"]

  match:
    <<: *service
    build: {context: ., target: match}
    image: cuarenta-match:dev
    environment: {<<: *settings, CUARENTA_DATABASE_URL: *match}

  ai-rivals:
    <<: *service
    build: {context: ., target: ai-rivals}
    image: cuarenta-ai-rivals:dev
    environment: *settings

  season:
    <<: *service
    build: {context: ., target: season}
    image: cuarenta-season:dev
    environment: {<<: *settings, CUARENTA_DATABASE_URL: *season}

  # docker compose run --rm tools doctor
  tools:
    profiles: [tools]
    build: {context: ., target: tools}
    image: cuarenta-tools:dev
    environment:
      <<: *settings
      CUARENTA_MATCH_DATABASE_URL: *match
      CUARENTA_SEASON_DATABASE_URL: *season
      CUARENTA_GATEWAY_DATABASE_URL: *gateway

  kafka:
    image: apache/kafka:4.2.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
    volumes: ["kafka:/var/lib/kafka/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    configs:
      - {source: roles, target: /docker-entrypoint-initdb.d/roles.sql}
    volumes: ["postgres:/var/lib/postgresql/data"]

configs:
  roles:
    content: |
      CREATE ROLE cuarenta_match LOGIN PASSWORD '${MATCH_PASSWORD}';
      CREATE ROLE cuarenta_season LOGIN PASSWORD '${SEASON_PASSWORD}';
      CREATE ROLE cuarenta_gateway LOGIN PASSWORD '${GATEWAY_PASSWORD}';
      CREATE DATABASE cuarenta_match OWNER cuarenta_match;
      CREATE DATABASE cuarenta_season OWNER cuarenta_season;
      CREATE DATABASE cuarenta_gateway OWNER cuarenta_gateway;
      REVOKE ALL ON DATABASE cuarenta_match, cuarenta_season, cuarenta_gateway FROM PUBLIC;

volumes:
  kafka:
  postgres:
