# The kubelet fills in each $(NAME) from the variables before it. The Secret postgres-ca also holds
# the authority's key, so only its certificate is mounted.
apiVersion: apps/v1
kind: Deployment
metadata: {name: match, namespace: cuarenta}
spec:
  template:
    spec:
      initContainers:
        - name: migrate
          env:
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: postgres-app, key: username}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres-app, key: password}}
            - name: CUARENTA_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_match?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
          volumeMounts:
            - {name: postgres-ca, mountPath: /postgres-ca, readOnly: true}
      containers:
        - name: main
          env:
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: postgres-app, key: username}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres-app, key: password}}
            - name: CUARENTA_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_match?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
          volumeMounts:
            - {name: postgres-ca, mountPath: /postgres-ca, readOnly: true}
      volumes:
        - name: postgres-ca
          secret:
            secretName: postgres-ca
            items: [{key: ca.crt, path: ca.crt}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: season, namespace: cuarenta}
spec:
  template:
    spec:
      initContainers:
        - name: migrate
          env:
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: postgres-app, key: username}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres-app, key: password}}
            - name: CUARENTA_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_season?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
          volumeMounts:
            - {name: postgres-ca, mountPath: /postgres-ca, readOnly: true}
      containers:
        - name: main
          env:
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: postgres-app, key: username}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres-app, key: password}}
            - name: CUARENTA_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_season?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
          volumeMounts:
            - {name: postgres-ca, mountPath: /postgres-ca, readOnly: true}
      volumes:
        - name: postgres-ca
          secret:
            secretName: postgres-ca
            items: [{key: ca.crt, path: ca.crt}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway, namespace: cuarenta}
spec:
  template:
    spec:
      initContainers:
        - name: migrate
          env:
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: postgres-app, key: username}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres-app, key: password}}
            - name: CUARENTA_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_gateway?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
          volumeMounts:
            - {name: postgres-ca, mountPath: /postgres-ca, readOnly: true}
      containers:
        - name: main
          env:
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: postgres-app, key: username}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres-app, key: password}}
            - name: CUARENTA_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_gateway?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
          volumeMounts:
            - {name: postgres-ca, mountPath: /postgres-ca, readOnly: true}
      volumes:
        - name: postgres-ca
          secret:
            secretName: postgres-ca
            items: [{key: ca.crt, path: ca.crt}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: tools, namespace: cuarenta}
spec:
  template:
    spec:
      containers:
        - name: main
          env:
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: postgres-app, key: username}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres-app, key: password}}
            - name: CUARENTA_MATCH_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_match?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
            - name: CUARENTA_SEASON_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_season?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
            - name: CUARENTA_GATEWAY_DATABASE_URL
              valueFrom: null
              value: postgresql://$(POSTGRES_USER):$(POSTGRES_PASSWORD)@postgres-rw:5432/cuarenta_gateway?sslmode=verify-full&sslrootcert=/postgres-ca/ca.crt
          volumeMounts:
            - {name: postgres-ca, mountPath: /postgres-ca, readOnly: true}
      volumes:
        - name: postgres-ca
          secret:
            secretName: postgres-ca
            items: [{key: ca.crt, path: ca.crt}]
