apiVersion: apps/v1
kind: Deployment
metadata:
  name: season
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: season}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: season
    spec:
      initContainers:
        - name: migrate
          image: cuarenta-season
          command: [cuarenta-season]
          env:
            - name: CUARENTA_DATABASE_URL
              valueFrom: {secretKeyRef: {name: databases, key: season}}
      containers:
        - name: main
          image: cuarenta-season
          command: [cuarenta-season]
          env:
            - name: CUARENTA_DATABASE_URL
              valueFrom: {secretKeyRef: {name: databases, key: season}}
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {cpu: "2", memory: 384Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: season
spec:
  selector: {app.kubernetes.io/name: season}
  ports:
    - {name: internal, port: 9040, targetPort: internal}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: season
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: season}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: season
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: season}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}
