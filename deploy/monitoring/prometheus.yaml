# For a Prometheus in the namespace `monitoring`, which the NetworkPolicies let in.
# The alerts and the dashboard rely on this job's name and on its labels `service` and `pod`.
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: cuarenta
    scrape_interval: 15s
    kubernetes_sd_configs:
      - role: pod
        namespaces: {names: [cuarenta]}
    relabel_configs:
      - source_labels: [__meta_kubernetes_pod_container_port_name]
        regex: internal
        action: keep
      - source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_name]
        target_label: service
      - source_labels: [__meta_kubernetes_pod_name]
        target_label: pod
