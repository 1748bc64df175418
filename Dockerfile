# One image a target: docker build --target match --tag cuarenta-match:dev .
# The targets are gateway, match, ai-rivals, season and tools.
ARG PYTHON=3.14

FROM python:${PYTHON}-slim AS source
RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY . .

FROM source AS build-gateway
RUN --mount=type=cache,target=/root/.cache/uv deploy/install gateway /app

FROM source AS build-match
RUN --mount=type=cache,target=/root/.cache/uv deploy/install match /app

FROM source AS build-ai-rivals
RUN --mount=type=cache,target=/root/.cache/uv deploy/install ai-rivals /app

FROM source AS build-season
RUN --mount=type=cache,target=/root/.cache/uv deploy/install season /app

FROM source AS build-tools
RUN --mount=type=cache,target=/root/.cache/uv deploy/install tools /app

FROM python:${PYTHON}-slim AS runtime
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin cuarenta
ENV PATH=/app/bin:$PATH PYTHONUNBUFFERED=1
ENV CUARENTA_INTERNAL_HOST=0.0.0.0 CUARENTA_INTERNAL_PORT=9040
USER 10001:10001

FROM runtime AS gateway
COPY --from=build-gateway /app /app
ENV CUARENTA_HOST=0.0.0.0 CUARENTA_PORT=8040
EXPOSE 8040
ENTRYPOINT ["cuarenta-gateway"]

FROM runtime AS match
COPY --from=build-match /app /app
ENTRYPOINT ["cuarenta-match"]

FROM runtime AS ai-rivals
COPY --from=build-ai-rivals /app /app
ENV CUARENTA_KERNEL_CACHE=/app/kernels NUMBA_CPU_NAME=generic
ENTRYPOINT ["cuarenta-ai-rivals"]

FROM runtime AS season
COPY --from=build-season /app /app
ENTRYPOINT ["cuarenta-season"]

FROM runtime AS tools
COPY --from=build-tools /app /app
ENTRYPOINT ["cuarenta"]
