# A backup each night, on a volume that keeps the last 14. Its pods are copies of the tools' pod, so
# list this last among the components of an overlay that builds on `production` or `dev`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - backup.yaml
replacements:
  - source: {kind: Deployment, name: tools, fieldPath: spec.template.spec}
    targets:
      - select: {kind: CronJob, name: backup}
        fieldPaths: [spec.jobTemplate.spec.template.spec]
      - select: {kind: Deployment, name: backups}
        fieldPaths: [spec.template.spec]
# Patches would run before the copy is made, and transformers run after it.
transformers:
  - unlike-the-tools.yaml
