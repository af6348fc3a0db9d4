{{- /* Refuses an upgrade whose pods could not talk to those that still run, draining ones included. */}}
{{- if .Release.IsUpgrade }}
{{- $modes := list "off" "allow" "prefer" "require" }}
{{- $steps := dict "off" 0 "allow" 1 "prefer" 2 "require" 3 }}
{{- $step := get $steps (include "karma.tls.mode" .) }}
{{- $secretName := include "karma.tls.secret" . }}
{{- $more := "See \"Encryption\" in docs/deployment.md." }}
{{- range (lookup "v1" "Pod" .Release.Namespace "").items }}
  {{- $labels := .metadata.labels | default dict }}
  {{- $role := get $labels "app.kubernetes.io/component" }}
  {{- $isOurs := and (eq (get $labels "app.kubernetes.io/name") $.Chart.Name) (eq (get $labels "app.kubernetes.io/instance") $.Release.Name) }}
  {{- if and $isOurs (hasKey $.Values.roles $role) (not (has .status.phase (list "Succeeded" "Failed"))) }}
    {{- $pod := .metadata.name }}
    {{- $env := dict }}
    {{- range .spec.containers }}{{ if eq .name $role }}{{ range .env }}{{ $_ := set $env .name .value }}{{ end }}{{ end }}{{ end }}
    {{- $mounted := "" }}
    {{- range .spec.volumes }}{{ if eq .name "tls" }}{{ $mounted = .secret.secretName }}{{ end }}{{ end }}
    {{- $mode := empty $mounted | ternary "off" ($env.KARMA_TLS_MODE | default "require") }}
    {{- $from := get $steps $mode }}

    {{- if or (gt $step (add $from 1)) (lt $step (sub $from 1)) }}
      {{- $next := index $modes (gt $step $from | ternary (add $from 1) (sub $from 1)) }}
      {{- $flag := eq $next "off" | ternary "tls.enabled=false" (print "tls.mode=" $next) }}
      {{- fail (printf "Pod %s has TLS mode %q, and could not talk to the new pods. Go through off, allow, prefer and require one at a time: upgrade with --set %s, and wait until the old pods are gone. %s" $pod $mode $flag $more) }}
    {{- end }}

    {{- if and $mounted (not $env.KARMA_TLS_MODE) (ne $.Values.tls.http false) }}
      {{- fail (printf "Pod %s has TLS for gRPC only. Upgrade once with --set tls.http=false, and keep tls.secretName=%s and tls.mutual=%s in your values. %s" $pod $mounted $env.KARMA_TLS_MUTUAL $more) }}
    {{- end }}

    {{- if and $mounted (ne $mounted $secretName) (ge (max $from $step) 2) }}
      {{- $trusted := list }}
      {{- range list $mounted $secretName }}
        {{- $trusted = lookup "v1" "Secret" $.Release.Namespace . | dig "data" "ca.crt" "" | append $trusted }}
      {{- end }}
      {{- if or (ne (first $trusted) (last $trusted)) (not (last $trusted)) }}
        {{- fail (printf "Pod %s uses the Secret %s, and %s does not have the same ca.crt. Set tls.secretName=%s to keep it. %s" $pod $mounted $secretName $mounted $more) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
