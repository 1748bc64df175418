apiVersion: apps/v1
kind: Deployment
metadata:
  name: ai-rivals
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: ai-rivals}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ai-rivals
    spec:
      initContainers:
        - name: migrate
          image: cuarenta-ai-rivals
          command: [cuarenta-ai-rivals]
      containers:
        - name: main
          image: cuarenta-ai-rivals
          command: [cuarenta-ai-rivals]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            # With room for the compiler, should the image's kernel not load.
            limits: {cpu: "2", memory: 768Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: ai-rivals
spec:
  selector: {app.kubernetes.io/name: ai-rivals}
  ports:
    - {name: internal, port: 9040, targetPort: internal}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ai-rivals
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: ai-rivals}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ai-rivals
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ai-rivals}
  minReplicas: 2
  # A replica beyond the number of partitions would get none.
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}
