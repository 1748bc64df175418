# `production`, with Kafka, PostgreSQL, monitoring and backups. It needs Strimzi, CloudNativePG and
# the Prometheus Operator. The images, the host and the proxies are still set in `production`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cuarenta
resources:
  - ../production
components:
  - ../../components/strimzi
  - ../../components/cloudnative-pg
  - ../../components/monitoring
  - ../../components/backup
# With both servers' authorities from their operators, nobody makes the Secret `authorities`.
patches:
  - target: {kind: Deployment}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            volumes: [{name: authorities, secret: {optional: true}}]
  - patch: |
      apiVersion: batch/v1
      kind: CronJob
      metadata: {name: backup, namespace: cuarenta}
      spec:
        jobTemplate:
          spec:
            template:
              spec:
                volumes: [{name: authorities, secret: {optional: true}}]
