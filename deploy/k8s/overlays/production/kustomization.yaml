# For your own Kafka and PostgreSQL. Replace each example.com, and the proxies' network.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cuarenta
resources:
  - ../../base
images:
  - {name: cuarenta-gateway, newName: images.example.com/cuarenta-gateway, newTag: 2.0.0}
  - {name: cuarenta-match, newName: images.example.com/cuarenta-match, newTag: 2.0.0}
  - {name: cuarenta-ai-rivals, newName: images.example.com/cuarenta-ai-rivals, newTag: 2.0.0}
  - {name: cuarenta-season, newName: images.example.com/cuarenta-season, newTag: 2.0.0}
  - {name: cuarenta-tools, newName: images.example.com/cuarenta-tools, newTag: 2.0.0}
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - CUARENTA_KAFKA_SERVERS=kafka.example.com:9093
      - CUARENTA_KAFKA_SECURITY_PROTOCOL=SASL_SSL
      - CUARENTA_KAFKA_SASL_MECHANISM=SCRAM-SHA-512
      - CUARENTA_KAFKA_CA_FILE=/authorities/kafka.pem
      - CUARENTA_KAFKA_REPLICATION=3
      - CUARENTA_KAFKA_MIN_IN_SYNC=2
      # Your ingress controller's pods. Otherwise all players share one address's rate limits.
      - CUARENTA_TRUSTED_PROXIES=192.0.2.0/24
patches:
  - target: {kind: Ingress}
    patch: |
      - {op: add, path: /spec/rules/0/host, value: cuarenta.example.com}
      - {op: add, path: /spec/tls, value: [{hosts: [cuarenta.example.com], secretName: gateway-tls}]}
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/volumes/-
        value: {name: authorities, secret: {secretName: authorities}}
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: {name: authorities, mountPath: /authorities, readOnly: true}
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/component=service}
    patch: |
      - op: add
        path: /spec/template/spec/initContainers/0/volumeMounts/-
        value: {name: authorities, mountPath: /authorities, readOnly: true}
