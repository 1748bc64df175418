apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: kafka
spec:
  serviceName: kafka
  selector:
    matchLabels: {app.kubernetes.io/name: kafka}
  template:
    metadata:
      labels: {app.kubernetes.io/name: kafka}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: kafka
          image: apache/kafka:4.2.1
          # The image's own entry point writes its configuration into the read-only root.
          command: [sh, -ec]
          args:
            - |
              /opt/kafka/bin/kafka-storage.sh format --standalone --ignore-formatted \
                --cluster-id cuarenta-dev-cluster-A --config /config/kafka.properties
              exec /opt/kafka/bin/kafka-server-start.sh /config/kafka.properties
          env:
            - {name: KAFKA_HEAP_OPTS, value: -Xms256m -Xmx512m}
            - {name: LOG_DIR, value: /tmp/logs}
          ports:
            - {name: kafka, containerPort: 9092}
          readinessProbe:
            tcpSocket: {port: kafka}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /config}
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: config, configMap: {name: kafka}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 2Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: kafka
spec:
  selector: {app.kubernetes.io/name: kafka}
  ports:
    - {name: kafka, port: 9092, targetPort: kafka}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kafka
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: kafka}
  ingress:
    - ports: [{port: 9092}]
      from: [{podSelector: {}}]
