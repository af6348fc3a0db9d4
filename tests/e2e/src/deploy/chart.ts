import { tool } from '@karma-rpa/testkit';
import { parseAllDocuments } from 'yaml';
import { run } from './programs.ts';

export const CHART = 'deploy/helm/karma-rpa';
export const NAMESPACE = 'rpa';

export const ALL_OPTIONS = {
  image: { repository: 'registry.example.com/karma-rpa', tag: '1.0', pullSecrets: ['pull'] },
  env: { KARMA_LOG_LEVEL: 'debug' },
  podAnnotations: { rotation: '2' },
  nodeSelector: { pool: 'rpa' },
  tolerations: [{ key: 'rpa', operator: 'Exists' }],
  trustedProxies: ['127.0.0.2', '127.0.0.4/31'],
  roles: {
    dispatch: {
      env: { KARMA_SILENCE_LIMIT_MS: 7_200_000 },
      autoscaling: { enabled: true, maxReplicas: 4, targetCpuPercent: 80 },
    },
  },
  route: {
    enabled: true,
    parentRefs: [{ name: 'public', sectionName: 'https' }],
    hostnames: ['rpa.example.com'],
  },
  ingress: { enabled: true, className: 'haproxy', host: 'rpa.example.com', tlsSecretName: 'public-tls' },
  tls: { secretName: 'own-tls', caConfigMap: 'own-ca', mutual: true },
  networkPolicy: { metricsFrom: [{ podSelector: { matchLabels: { app: 'prometheus' } } }] },
  monitoring: { podMonitor: true, alerts: true, labels: { release: 'prometheus' } },
};

export function helm(args, values) {
  return run(tool('helm'), [...args, CHART, '--namespace', NAMESPACE, '--values=-'], {
    input: JSON.stringify(values),
  });
}

export async function render(values, release = 'karma-rpa', flags = []) {
  const documents = parseAllDocuments(await helm(['template', release, ...flags], values));
  return documents.map((document) => document.toJS()).filter(Boolean);
}

export const ofKind = (objects, ...kinds) => objects.filter(({ kind }) => kinds.includes(kind));

/** The pod of each Deployment and Job, by its component. */
export function podsOf(objects) {
  return Object.fromEntries(
    ofKind(objects, 'Deployment', 'Job').map(({ spec: { template } }) => [
      template.metadata.labels['app.kubernetes.io/component'],
      { ...template.spec, labels: template.metadata.labels, container: template.spec.containers[0] },
    ]),
  );
}
