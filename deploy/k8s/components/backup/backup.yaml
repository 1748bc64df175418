apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: backups, namespace: cuarenta}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 10Gi}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup, namespace: cuarenta}
spec:
  schedule: "0 4 * * *"
  timeZone: America/Guayaquil
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 3
      # One that hangs would otherwise hold up all the later ones.
      activeDeadlineSeconds: 7200
      template:
        metadata:
          labels: {app.kubernetes.io/name: backup}
        spec: {containers: []}
---
# Scale it to 1 to copy a backup out, and then back to 0, since one node at a time has the volume.
apiVersion: apps/v1
kind: Deployment
metadata: {name: backups, namespace: cuarenta}
spec:
  replicas: 0
  selector:
    matchLabels: {app.kubernetes.io/name: backups}
  template:
    metadata:
      labels: {app.kubernetes.io/name: backups}
    spec: {containers: []}
