apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed-by-default
spec:
  podSelector: {}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: players-reach-the-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gateway}
  ingress:
    - ports: [{port: 8040}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: queries-and-metrics
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: service}
  ingress:
    - ports: [{port: 9040}]
      from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [gateway, season, tools]}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
