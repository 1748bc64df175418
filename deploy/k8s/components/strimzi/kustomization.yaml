# Three brokers by Strimzi, and the services wired to the Secrets that it makes. List it under the
# `components` of an overlay that builds on `production`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - kafka.yaml
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - CUARENTA_KAFKA_SERVERS=cuarenta-kafka-bootstrap:9093
      - CUARENTA_KAFKA_USERNAME=kafka-user
      - CUARENTA_KAFKA_CA_FILE=/kafka-ca/ca.crt
patches:
  - target: {kind: Deployment}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            containers:
              - name: main
                env:
                  - name: CUARENTA_KAFKA_PASSWORD
                    valueFrom: {secretKeyRef: {name: kafka-user, key: password}}
                volumeMounts:
                  - {name: kafka-ca, mountPath: /kafka-ca, readOnly: true}
            volumes:
              - name: kafka-ca
                secret:
                  secretName: cuarenta-cluster-ca-cert
                  items: [{key: ca.crt, path: ca.crt}]
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/component=service}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            initContainers:
              - name: migrate
                env:
                  - name: CUARENTA_KAFKA_PASSWORD
                    valueFrom: {secretKeyRef: {name: kafka-user, key: password}}
                volumeMounts:
                  - {name: kafka-ca, mountPath: /kafka-ca, readOnly: true}
