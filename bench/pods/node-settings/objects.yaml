# What a cluster brings: an ingress class, and volumes, of which there is no provisioner here.
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: traefik
  annotations: {ingressclass.kubernetes.io/is-default-class: "true"}
spec: {controller: traefik.io/ingress-controller}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: first}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 2Gi}
  hostPath: {path: /var/lib/volumes/first}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: second}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 2Gi}
  hostPath: {path: /var/lib/volumes/second}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: backups}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  hostPath: {path: /var/lib/volumes/backups}
  claimRef: {namespace: cuarenta, name: backups}
