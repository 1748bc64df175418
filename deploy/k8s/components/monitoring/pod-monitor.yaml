apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: cuarenta, namespace: cuarenta}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: service}
  podMetricsEndpoints:
    - port: internal
      interval: 15s
      # The alerts and the dashboard rely on these two labels, and on `pod`, which the operator adds.
      relabelings:
        - {targetLabel: job, replacement: cuarenta}
        - {targetLabel: service, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_name]}
