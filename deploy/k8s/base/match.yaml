apiVersion: apps/v1
kind: Deployment
metadata:
  name: match
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: match}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: match
    spec:
      initContainers:
        - name: migrate
          image: cuarenta-match
          command: [cuarenta-match]
          env:
            - name: CUARENTA_DATABASE_URL
              valueFrom: {secretKeyRef: {name: databases, key: match}}
        # DNS caches keep a Service's addresses for up to 30 s. A new pod waits that out, so that
        # every gateway can reach it before it takes any matches.
        - name: await-dns
          image: cuarenta-match
          command: [sleep, "30"]
          resources:
            requests: {cpu: 10m, memory: 16Mi}
            limits: {memory: 32Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      containers:
        - name: main
          image: cuarenta-match
          command: [cuarenta-match]
          env:
            - name: CUARENTA_DATABASE_URL
              valueFrom: {secretKeyRef: {name: databases, key: match}}
          resources:
            requests: {cpu: 250m, memory: 160Mi}
            limits: {cpu: "2", memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: match
spec:
  selector: {app.kubernetes.io/name: match}
  ports:
    - {name: internal, port: 9040, targetPort: internal}
---
# Its name has an address for each pod, and a gateway keeps a link to every one. A pod is listed
# before it is ready, because it takes no matches until a gateway has found it.
apiVersion: v1
kind: Service
metadata:
  name: match-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: match}
  ports:
    - {name: internal, port: 9040, targetPort: internal}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: match
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: match}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: match
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: match}
  minReplicas: 2
  # A replica beyond the number of partitions would get none.
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}
