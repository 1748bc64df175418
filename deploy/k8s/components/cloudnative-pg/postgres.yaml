# CloudNativePG makes a password for one role alone, so that role owns all three databases.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: postgres, namespace: cuarenta}
spec:
  # A commit waits for either standby, so writes go on when any one of the three is lost.
  instances: 3
  postgresql:
    synchronous: {method: any, number: 1, dataDurability: required, failoverQuorum: true}
    parameters:
      max_connections: "250"
  affinity: {podAntiAffinityType: required, topologyKey: kubernetes.io/hostname}
  bootstrap:
    initdb: {database: cuarenta, owner: cuarenta}
  storage: {size: 20Gi}
  resources:
    requests: {cpu: 500m, memory: 2Gi}
    limits: {memory: 2Gi}
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: match, namespace: cuarenta}
spec: {cluster: {name: postgres}, name: cuarenta_match, owner: cuarenta}
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: season, namespace: cuarenta}
spec: {cluster: {name: postgres}, name: cuarenta_season, owner: cuarenta}
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: gateway, namespace: cuarenta}
spec: {cluster: {name: postgres}, name: cuarenta_gateway, owner: cuarenta}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres, namespace: cuarenta}
spec:
  podSelector:
    matchLabels: {cnpg.io/cluster: postgres}
  ingress:
    - ports: [{port: 5432}]
      from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [gateway, match, season, tools, backup]
    # The instances replicate from each other, and the operator asks each for its status.
    - ports: [{port: 5432}, {port: 8000}]
      from:
        - podSelector:
            matchLabels: {cnpg.io/cluster: postgres}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: cnpg-system}
