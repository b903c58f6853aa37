# Alert rules for Rowcall. Cluster meters are the same on every node, hence max. With several applications in one
# Prometheus, add the label that tells them apart to each "by".
groups:
  - name: rowcall
    rules:
      - alert: RowcallNodeStuck
        expr: rowcall_problems > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is stuck or cut off from the database. Its health details say why."

      - alert: RowcallQueueBehind
        expr: max by (queue) (rowcall_oldest_due_seconds) > 600 unless max by (queue) (rowcall_paused) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Work in {{ $labels.queue }} has waited {{ $value | humanizeDuration }}: too few workers, or no listener."

      - alert: RowcallJobsFailed
        expr: max by (queue) (rowcall_depth{status="FAILED", queue!="newsletter"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} jobs in {{ $labels.queue }} have spent their attempts and wait for a person."

      - alert: RowcallSignalsUntaken
        expr: max by (queue) (rowcall_signals_untaken) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} signals in {{ $labels.queue }} were stored, and their workflows have not taken them."

      - alert: RowcallManyRetries
        expr: >
          sum by (queue) (rate(rowcall_outcomes_total{outcome="retried"}[10m]))
          > 0.25 * sum by (queue) (rate(rowcall_outcomes_total[10m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "More than a quarter of the attempts in {{ $labels.queue }} fail."

      - alert: RowcallLeasesLost
        expr: sum by (queue) (increase(rowcall_recoveries_total[15m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Nodes that work on {{ $labels.queue }} keep dying, or pause for longer than the lease."

      - alert: RowcallNewsletterStalled
        expr: max(rowcall_newsletter_stalled) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The relay takes none of a newsletter's mail. The console and the health details say why."

      - alert: RowcallCircuitOpen
        expr: max by (queue) (rowcall_circuits_open) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} has an open circuit, so its jobs wait. The console has the error."

      - alert: RowcallQueuePaused
        expr: max by (queue) (rowcall_paused) == 1
        for: 4h
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.queue }} has been paused for hours."
