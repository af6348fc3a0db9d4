{{- $maker := include "karma.tls.maker" . }}
{{- $secretName := include "karma.tls.secret" . }}
{{- $names := include "karma.tls.names" . | fromJsonArray }}
{{- if eq $maker "cert-manager" }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "karma.metadata" (list $ "certificate") | nindent 2 }}
spec:
  secretName: {{ $secretName | quote }}
  issuerRef: {{ toJson .Values.tls.issuerRef }}
  commonName: {{ .Values.tls.serverName | quote }}
  dnsNames: {{ toJson $names }}
  usages: [digital signature, server auth, client auth]
  privateKey: { algorithm: ECDSA, rotationPolicy: Always }
{{- else if eq $maker "chart" }}
{{- $kept := lookup "v1" "Secret" .Release.Namespace $secretName }}
{{- $data := $kept.data }}
{{- if not $data }}
  {{- /* The authority's key is stored nowhere, so nobody can make a second certificate. */}}
  {{- $ca := genCA "Karma RPA authority" 3650 }}
  {{- $own := genSignedCert .Values.tls.serverName nil $names 3650 $ca }}
  {{- $data = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $own.Cert) "tls.key" (b64enc $own.Key) }}
{{- end }}
{{- $madeFor := dig "metadata" "annotations" "karma-rpa/server-name" .Values.tls.serverName $kept }}
{{- if ne $madeFor .Values.tls.serverName }}
  {{- fail (printf "The certificate in %s was made for the name %s. Leave tls.serverName at that." $secretName $madeFor) }}
{{- end }}
{{- /*
Where Helm cannot see the cluster (helm template, Argo CD) each rendering has a new authority, which would lock out
every caller. The API server then refuses all but the first. Even an empty list comes back as an object from a cluster.
*/}}
{{- $immutable := or $kept.immutable (not (lookup "v1" "ConfigMap" .Release.Namespace "")) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "karma.metadata" (list $ "certificate") | nindent 2 }}
  annotations:
    karma-rpa/server-name: {{ $madeFor | quote }}
type: kubernetes.io/tls
immutable: {{ $immutable }}
data: {{ toJson $data }}
---
# For callers and proxies, who should not need to read the key.
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "karma.metadata" (list $ "ca") | nindent 2 }}
immutable: {{ $immutable }}
data:
  ca.crt: {{ get $data "ca.crt" | b64dec | quote }}
{{- end }}
