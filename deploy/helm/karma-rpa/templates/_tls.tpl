{{/* "off", or the mode. */}}
{{- define "karma.tls.mode" -}}
{{- .Values.tls.enabled | ternary (.Values.tls.mode | default "require") "off" -}}
{{- end }}

{{/* Who makes the certificate: you, cert-manager or the chart. Empty without TLS. */}}
{{- define "karma.tls.maker" -}}
{{- with .Values.tls }}
  {{- if not .enabled }}
  {{- else if .issuerRef }}cert-manager
  {{- else if .secretName }}you
  {{- else }}chart
  {{- end }}
{{- end }}
{{- end }}

{{- define "karma.tls.secret" -}}
{{- $suffix := .Values.tls.issuerRef | empty | ternary "certificate" "issued-certificate" }}
{{- .Values.tls.secretName | default (printf "%s-%s" (include "karma.name" .) $suffix) }}
{{- end }}

{{/* The ConfigMap that holds the authority, if there is one. */}}
{{- define "karma.tls.configMap" -}}
{{- if eq (include "karma.tls.maker" .) "chart" }}{{ include "karma.name" . }}-ca
{{- else if .Values.tls.enabled }}{{ .Values.tls.caConfigMap }}
{{- end }}
{{- end }}

{{/* Whether proxies are told to use TLS, which they may be once every gateway answers it. */}}
{{- define "karma.tls.fromProxy" -}}
{{- if and (has (include "karma.tls.mode" .) (list "prefer" "require")) (ne .Values.tls.http false) }}true{{ end }}
{{- end }}

{{/* Whether the route gets a BackendTLSPolicy. */}}
{{- define "karma.tls.fromRoute" -}}
{{- $known := .Capabilities.APIVersions.Has "gateway.networking.k8s.io/v1/BackendTLSPolicy" }}
{{- if and .Values.route.enabled $known (include "karma.tls.fromProxy" .) (include "karma.tls.configMap" .) }}true{{ end }}
{{- end }}

{{/* The certificate's names, as a JSON list. */}}
{{- define "karma.tls.names" -}}
{{- $names := list .Values.tls.serverName }}
{{- range list "dispatch-grpc" "gateway" }}
  {{- $service := printf "%s-%s" (include "karma.name" $) . }}
  {{- $full := printf "%s.%s" $service $.Release.Namespace }}
  {{- $names = concat $names (list $service $full (print $full ".svc") (print $full ".svc.cluster.local")) }}
{{- end }}
{{- toJson $names }}
{{- end }}
