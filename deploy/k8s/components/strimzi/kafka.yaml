apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: cuarenta, namespace: cuarenta}
spec:
  kafka:
    listeners:
      - name: tls
        port: 9093
        type: internal
        tls: true
        authentication: {type: scram-sha-512}
        networkPolicyPeers:
          - podSelector:
              matchExpressions:
                - key: app.kubernetes.io/name
                  operator: In
                  values: [gateway, match, ai-rivals, season, tools]
    authorization: {type: simple}
    config:
      auto.create.topics.enable: false
      default.replication.factor: 3
      offsets.topic.replication.factor: 3
      min.insync.replicas: 2
  # The services make their own topics, so there is no topic operator.
  entityOperator:
    userOperator: {}
    template:
      userOperatorContainer:
        securityContext:
          allowPrivilegeEscalation: false
          capabilities: {drop: [ALL]}
          runAsNonRoot: true
          seccompProfile: {type: RuntimeDefault}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  namespace: cuarenta
  labels: {strimzi.io/cluster: cuarenta}
spec:
  replicas: 3
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 20Gi, deleteClaim: false}
  resources:
    requests: {cpu: 250m, memory: 2Gi}
    limits: {memory: 2Gi}
  template:
    pod:
      securityContext: {fsGroup: 1001}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {strimzi.io/pool-name: brokers}}
    kafkaContainer:
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
---
# Strimzi puts its password in a Secret of the same name.
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: kafka-user
  namespace: cuarenta
  labels: {strimzi.io/cluster: cuarenta}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: cuarenta., patternType: prefix}
        operations: [Read, Write, Create, Delete, DescribeConfigs]
      - resource: {type: group, name: cuarenta., patternType: prefix}
        operations: [Read]
