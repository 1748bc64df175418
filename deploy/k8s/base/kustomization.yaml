apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cuarenta
resources:
  - namespace.yaml
  - gateway.yaml
  - match.yaml
  - ai-rivals.yaml
  - season.yaml
  - tools.yaml
  - ingress.yaml
  - network-policies.yaml
patches:
  - path: every-pod.yaml
    target: {kind: Deployment}
  - path: every-service.yaml
    target: {kind: Deployment, labelSelector: app.kubernetes.io/component=service}
# The generated name ends in a hash, so a changed setting rolls the pods.
configMapGenerator:
  - name: settings
    literals:
      - CUARENTA_HOST=0.0.0.0
      - CUARENTA_PORT=8040
      - CUARENTA_INTERNAL_HOST=0.0.0.0
      - CUARENTA_INTERNAL_PORT=9040
      - CUARENTA_MATCH_URL=http://match-replicas:9040
      - CUARENTA_SEASON_URL=http://season:9040
      - CUARENTA_RIVALS_URL=http://ai-rivals:9040
      - CUARENTA_GATEWAY_URL=http://gateway-internal:9040
      - CUARENTA_KAFKA_PARTITIONS=8
      - CUARENTA_DRAIN_SECONDS=5
