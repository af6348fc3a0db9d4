# A Prometheus rule file. The chart wraps it in a PrometheusRule; without the operator, list it under rule_files
# and scrape the services as job "karma-rpa".
groups:
  - name: karma-rpa
    rules:
      - alert: KarmaReplicaDown
        expr: up{job="karma-rpa"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} does not answer on its ops port.'
      - alert: KarmaResultsNotStored
        # Some reports are always in flight under load, so held ones count only while no job ends.
        expr: >-
          sum by (namespace) (min_over_time(karma_held_reports[2m])) > 0
          unless sum by (namespace) (rate(karma_jobs_ended_total[2m])) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Gateways hold results that they cannot store. Check Postgres and dispatch; do not restart gateways.
      - alert: KarmaResultsDropped
        expr: sum by (namespace) (increase(karma_dropped_results_total[10m])) > 0
        labels: { severity: critical }
        annotations:
          summary: A gateway's buffer for results was full. Those that machines do not resend are lost.
      - alert: KarmaMachinesCannotConnect
        expr: sum by (namespace) (rate(karma_handshakes_total{outcome="unavailable"}[2m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Machines are refused as unavailable. Check the registry and Postgres.
      - alert: KarmaDuplicateCredential
        expr: sum by (namespace) (increase(karma_revocations_total{reason="duplicate_connection"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Two machines used one credential, and it was revoked. The audit log has both addresses.
      - alert: KarmaJobsNotAccepted
        expr: >-
          sum by (namespace) (rate(karma_jobs_ended_total{reason=~"ack_timeout|not_delivered"}[10m]))
          / sum by (namespace) (rate(karma_jobs_ended_total[10m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of jobs fail before a machine accepts them.
      - alert: KarmaSlowDispatch
        expr: histogram_quantile(0.99, sum by (namespace, le) (rate(karma_dispatch_latency_seconds_bucket[5m]))) > 2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One job in a hundred takes over 2 s to be accepted.
      - alert: KarmaRedisAway
        expr: sum by (namespace) (karma_redis_connections_down) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Services cannot reach Redis. Jobs still run.
      - alert: KarmaLockBypassed
        expr: sum by (namespace) (increase(karma_lock_bypasses_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A registry checked for a duplicate without the Redis lock. Its log has the error from Redis.
      - alert: KarmaEventLoopLag
        expr: nodejs_eventloop_lag_p99_seconds{job="karma-rpa"} > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} is short of CPU. Add replicas of its role.'
