# For the cluster's default ingress class. The annotations keep a quiet WebSocket open, and
# outlast `?wait=turn`, on the controllers whose defaults would cut them.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gateway
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    nginx.org/websocket-services: gateway
    nginx.org/proxy-read-timeout: 3600s
    haproxy.org/timeout-server: 60s
spec:
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: gateway
                port: {name: http}
