# `make specs` generates this from deploy/monitoring/alerts.yaml.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: cuarenta, namespace: cuarenta}
spec:
  # docs/monitoring.md says what to do about each.
  groups:
    - name: cuarenta
      rules:
        - alert: CuarentaServiceDown
          expr: |
            max by (service) (up{job="cuarenta"}) == 0
            or (
              absent(up{job="cuarenta", service="gateway"})
              or absent(up{job="cuarenta", service="match"})
              or absent(up{job="cuarenta", service="ai-rivals"})
              or absent(up{job="cuarenta", service="season"})
            ) unless on () up{job="cuarenta", service="embedded"}
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: No replica of {{ $labels.service }} answers.

        - alert: CuarentaDependencyDown
          expr: min by (service, dependency) (cuarenta_dependency_up) == 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: A replica of {{ $labels.service }} can't use its {{ $labels.dependency }}.

        - alert: CuarentaMatchesOutOfReach
          expr: min(cuarenta_updates_routed) == 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: A gateway has no link to the owner of some matches, whose plays get 503.

        - alert: CuarentaPlayersTurnedAway
          expr: sum(rate(cuarenta_refusals_total{code="unavailable"}[5m])) > 0.5
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: The gateways answer 503 {{ $value | humanize }} times a second.

        - alert: CuarentaDiskFilling
          expr: |
            min by (database) (predict_linear(cuarenta_disk_free_bytes[2d], 14 * 86400)) < 0
            or min by (persistentvolumeclaim) (
              predict_linear(kubelet_volume_stats_available_bytes{namespace="cuarenta"}[2d], 14 * 86400)
            ) < 0
          for: 6h
          labels: {severity: warning}
          annotations:
            summary: The disk of {{ $labels.database }}{{ $labels.persistentvolumeclaim }} will be full within 14 days.

        - alert: CuarentaAddressesShared
          expr: max(cuarenta_addresses_shared) == 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Nearly all players come from a few private addresses, and share their limits.

        - alert: CuarentaSlowPlays
          expr: histogram_quantile(0.99, sum by (le) (rate(cuarenta_play_seconds_bucket[5m]))) > 1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: One play in a hundred takes {{ $value | humanizeDuration }} or more.

        - alert: CuarentaSlowRivals
          expr: histogram_quantile(0.99, sum by (le) (rate(cuarenta_thinking_seconds_bucket[5m]))) > 0.1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: One turn in a hundred takes a rival {{ $value | humanizeDuration }} or more.

        - alert: CuarentaRivalsWeakened
          expr: |
            min(cuarenta_engine_compiled{service=~"ai-rivals|embedded"}) == 0
            or sum(increase(cuarenta_failed_searches_total[15m])) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: Rivals are playing without their search.

        - alert: CuarentaConsumerLag
          expr: max by (service, topic) (cuarenta_consumer_lag) > 1000
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: A replica of {{ $labels.service }} is {{ $value }} behind on {{ $labels.topic }}.

        - alert: CuarentaRelayLag
          expr: max(cuarenta_relay_lag_seconds) > 30
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: The public topic is {{ $value | humanizeDuration }} behind the log.

        - alert: CuarentaProjectionLag
          expr: max by (projection) (cuarenta_projection_lag_seconds) > 60
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: The {{ $labels.projection }} are {{ $value | humanizeDuration }} behind the log.

        - alert: CuarentaResultsPending
          expr: |
            max(cuarenta_pending_results) > 100
            or (max(cuarenta_pending_results) > 0 unless sum(rate(cuarenta_results_counted_total[5m])) > 0)
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "{{ $value }} results have yet to reach the season's table."

        - alert: CuarentaDeadLetters
          expr: sum by (topic) (increase(cuarenta_dead_letters_total[15m])) > 0
          labels: {severity: warning}
          annotations:
            summary: Messages on {{ $labels.topic }} were set aside as unusable.

        - alert: CuarentaUnreadableMatch
          expr: |
            sum(increase(cuarenta_unreadable_matches_total[15m])) > 0
            or sum(increase(cuarenta_relay_unreadable_total[15m])) > 0
          labels: {severity: warning}
          annotations:
            summary: A match's log won't load.

        - alert: CuarentaResultSetAside
          expr: sum(increase(cuarenta_results_set_aside_total[1h])) > 0
          labels: {severity: warning}
          annotations:
            summary: A result's record contradicts it, and it earned nothing.

        # Both metrics are kube-state-metrics'. The second stands in until a first backup succeeds.
        - alert: CuarentaBackupOld
          expr: |
            time() - max(
              kube_cronjob_status_last_successful_time{namespace="cuarenta", cronjob="backup"}
              or kube_cronjob_created{namespace="cuarenta", cronjob="backup"}
            ) > 26 * 3600
          labels: {severity: warning}
          annotations:
            summary: No backup has succeeded for {{ $value | humanizeDuration }}.
