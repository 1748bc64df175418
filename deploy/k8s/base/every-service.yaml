# Merged into the four services.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels:
        app.kubernetes.io/component: service
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9040"
    spec:
      # Draining takes 5 s; closing the sockets and finishing the batch, 8 s each at most.
      terminationGracePeriodSeconds: 30
      # pod-template-hash narrows each to the pods of one revision of one service.
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/component: service}}
          matchLabelKeys: [pod-template-hash]
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/component: service}}
          matchLabelKeys: [pod-template-hash]
      initContainers:
        # It fails on a wrong address or password, which stops a rollout before an old pod goes.
        - name: migrate
          args: [migrate]
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: cuarenta}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      containers:
        - name: main
          args: [serve]
          ports:
            - {name: internal, containerPort: 9040}
          # None of the three looks at Kafka or PostgreSQL: a restart mends neither.
          startupProbe:
            httpGet: {path: /livez, port: internal}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: internal}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /livez, port: internal}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
