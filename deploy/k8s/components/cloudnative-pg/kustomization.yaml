# PostgreSQL by CloudNativePG, and the services wired to the Secrets that it makes. List it under the
# `components` of an overlay that builds on `production`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - postgres.yaml
patches:
  - path: clients.yaml
