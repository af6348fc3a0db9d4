{{- range $name, $role := .Values.roles }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "karma.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- if not ($role.autoscaling).enabled }}
  replicas: {{ $role.replicas }}
  {{- end }}
  # Cluster DNS caches for up to 30 s, and callers must be able to find a new pod before an old one goes.
  minReadySeconds: 30
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels:
      {{- include "karma.selector" (list $ $name) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "karma.selector" (list $ $name) | nindent 8 }}
      annotations:
        prometheus.io/scrape: 'true'
        prometheus.io/port: '9464'
        {{- with $.Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- include "karma.pod" $ | nindent 6 }}
      # The preStop pause, the drain, and ten seconds to exit.
      terminationGracePeriodSeconds: {{ add 5 $role.drainSeconds 10 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "karma.selector" (list $ $name) | nindent 14 }}
        {{- end }}
      containers:
        - name: {{ $name }}
          {{- include "karma.container" $ | nindent 10 }}
          args: [serve, {{ $name }}]
          env:
            {{- include "karma.env" (list $ $role) | nindent 12 }}
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: ops, containerPort: 9464 }
            {{- if eq ($role.public | default "") "http" }}
            - { name: http, containerPort: 8080 }
            {{- end }}
          resources: {{ toJson $role.resources }}
          startupProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /readyz, port: ops }
            periodSeconds: 5
            timeoutSeconds: 5
          # Patient, because a restart costs a busy gateway its sockets and the results that it holds.
          livenessProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
            # A process that is stuck cannot drain.
            terminationGracePeriodSeconds: 30
          lifecycle:
            # Keeps serving while proxies learn that the pod is going.
            preStop:
              sleep: { seconds: 5 }
          {{- $spools := eq $name "gateway" }}
          {{- if or $spools $.Values.tls.enabled }}
          volumeMounts:
            {{- if $.Values.tls.enabled }}
            - { name: tls, mountPath: /etc/karma-tls, readOnly: true }
            {{- end }}
            {{- if $spools }}
            - { name: tmp, mountPath: /tmp }
            {{- end }}
      volumes:
        {{- if $.Values.tls.enabled }}
        # Mode 0440.
        - name: tls
          secret: { secretName: {{ include "karma.tls.secret" $ | quote }}, defaultMode: 288 }
        {{- end }}
        {{- if $spools }}
        # A batch's file, while it is read. It has no sizeLimit, since passing one would evict the pod with its machines.
        - name: tmp
          emptyDir: {}
        {{- end }}
          {{- end }}
{{- end }}
