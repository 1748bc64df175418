name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # .ci/run installs Debian's packages, and some tests make namespaces and mounts of their own.
    container:
      image: debian:12
      options: --privileged --init
    steps:
      - run: apt-get update -q && apt-get install -qy --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
        with:
          # The upgrade's tests unpack the last release from the history.
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      matrix:
        target: [gateway, match, ai-rivals, season, tools]
    env:
      REGISTRY: ${{ vars.IMAGE_REGISTRY }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Sign in to the registry
        env:
          REGISTRY_USER: ${{ secrets.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          : "${REGISTRY:?set the repository variable IMAGE_REGISTRY}"
          printenv REGISTRY_PASSWORD |
            docker login "${REGISTRY%%/*}" --username "$REGISTRY_USER" --password-stdin
      - name: Build and push
        run: |
          image="$REGISTRY/cuarenta-$TARGET:${GITHUB_REF_NAME#v}"
          docker build --target "$TARGET" --tag "$image" .
          docker push "$image"
