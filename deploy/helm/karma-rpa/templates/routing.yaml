{{- $service := printf "%s-gateway" (include "karma.name" .) }}
{{- with .Values.route }}
{{- if .enabled }}
{{- if not .parentRefs }}{{ fail "Set route.parentRefs to the Gateway that the route attaches to." }}{{ end }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "karma.metadata" (list $ "gateway") | nindent 2 }}
spec:
  parentRefs: {{ toJson .parentRefs }}
  hostnames: {{ toJson .hostnames }}
  rules:
    # No limit: some proxies count a WebSocket's whole life as one request, and a download may be slow.
    - matches:
        - path: { type: PathPrefix, value: /rpa/socket.io }
        - path: { type: PathPrefix, value: /downloads }
      timeouts: { request: 0s }
      backendRefs:
        - { name: {{ $service }}, port: 80 }
    - matches:
        - path: { type: PathPrefix, value: / }
      timeouts: { request: {{ .timeout }} }
      backendRefs:
        - { name: {{ $service }}, port: 80 }
{{- end }}
{{- end }}
{{- if include "karma.tls.fromRoute" . }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata:
  {{- include "karma.metadata" (list $ "gateway") | nindent 2 }}
spec:
  targetRefs:
    - { group: '', kind: Service, name: {{ $service }} }
  validation:
    hostname: {{ .Values.tls.serverName | quote }}
    caCertificateRefs:
      - { group: '', kind: ConfigMap, name: {{ include "karma.tls.configMap" . | quote }} }
{{- end }}
{{- with .Values.ingress }}
{{- if .enabled }}
{{- /* An Ingress has no fields for these. Each controller reads its own annotations and ignores the rest. */}}
{{- $annotations := dict
  "nginx.ingress.kubernetes.io/proxy-body-size" "101m"
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "660"
  "nginx.org/client-max-body-size" "101m"
  "nginx.org/proxy-read-timeout" "660s"
  "nginx.org/websocket-services" $service
  "haproxy.org/timeout-server" "660s"
}}
{{- if include "karma.tls.fromProxy" $ }}
  {{- $_ := set $annotations "nginx.ingress.kubernetes.io/backend-protocol" "HTTPS" }}
  {{- $_ := set $annotations "nginx.org/ssl-services" $service }}
  {{- $_ := set $annotations "haproxy.org/server-ssl" "true" }}
  {{- $_ := set $annotations "alb.ingress.kubernetes.io/backend-protocol" "HTTPS" }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "karma.metadata" (list $ "gateway") | nindent 2 }}
  annotations: {{ mergeOverwrite $annotations .annotations | toJson }}
spec:
  {{- with .className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- if .tlsSecretName }}
  tls:
    - { hosts: [{{ .host | quote }}], secretName: {{ .tlsSecretName | quote }} }
  {{- end }}
  rules:
    - host: {{ required "Set ingress.host." .host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ $service }}, port: { name: http } }
{{- end }}
{{- end }}
