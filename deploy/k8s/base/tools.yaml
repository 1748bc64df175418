# The `cuarenta` command, with the services' settings. Scale it to 1 to use it, and back after.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tools
spec:
  replicas: 0
  selector:
    matchLabels: {app.kubernetes.io/name: tools}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tools
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: main
          image: cuarenta-tools
          command: [sleep, infinity]
          env:
            - name: CUARENTA_MATCH_DATABASE_URL
              valueFrom: {secretKeyRef: {name: databases, key: match}}
            - name: CUARENTA_SEASON_DATABASE_URL
              valueFrom: {secretKeyRef: {name: databases, key: season}}
            - name: CUARENTA_GATEWAY_DATABASE_URL
              valueFrom: {secretKeyRef: {name: databases, key: gateway}}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {cpu: "2", memory: 1Gi}
