# Prometheus's alerting rules for the servers of one store, scraped as the job xiheader.
# Each node reports the gauges of the whole store, so these take their maximum.
groups:
  - name: xiheader
    rules:
      - alert: XiServerDown
        expr: up{job="xiheader"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: XiStoreProblem
        expr: xiheader_problem{part="store"} == 1
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot use its store"}
      - alert: XiRulesNotInForce
        expr: xiheader_problem{part="rules"} == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The rules file of {{ $labels.instance }} has a problem"}
      - alert: XiMessagesFailed
        expr: sum by (receiver) (max without (instance) (xiheader_queue_failed_messages)) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} messages for {{ $labels.receiver }} have failed or expired"}
      - alert: XiConflicts
        expr: sum by (receiver) (max without (instance) (xiheader_queue_conflicts_messages)) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} conflicts for {{ $labels.receiver }} wait for an operator"}
      - alert: XiReceiverDown
        expr: max by (receiver) (xiheader_queue_failing) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.receiver }} takes no messages"}
      - alert: XiSequenceBlocked
        expr: max by (receiver) (xiheader_queue_blocked) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} sequences for {{ $labels.receiver }} are blocked"}
      - alert: XiBacklogOld
        expr: max by (receiver) (xiheader_queue_oldest_seconds) > 1800
        labels: {severity: warning}
        annotations: {summary: "A message for {{ $labels.receiver }} has waited {{ $value | humanizeDuration }}"}
      - alert: XiRefusals
        expr: sum(increase(xiheader_refusals_total[10m])) > 0
        labels: {severity: warning}
        annotations: {summary: "Messages are being refused"}
      - alert: XiCallsFail
        expr: >-
          sum by (receiver) (rate(xiheader_calls_seconds_count{outcome="failed"}[5m]))
          / sum by (receiver) (rate(xiheader_calls_seconds_count[5m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.receiver }} fail"}
