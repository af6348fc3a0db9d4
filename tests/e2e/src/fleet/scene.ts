export const PAY = {
  name: 'pay',
  description: 'Pays an invoice',
  inputSchema: { type: 'object', properties: { amount: { maximum: 5000 } } },
  revision: 'one',
};

/** A workspace that blocks by default, whose machines publish `pay`. Call it in a test, or before each. */
export async function payScene({ workspace }) {
  const api = workspace.api();
  await api.ok('PATCH', '/workspace', { defaultApproval: 'blocked' });
  const manifest = (changes) => (changes ? [{ ...PAY, ...changes }] : []);
  const shown = async ({ clientId }) => (await api.ok('GET', `/clients/${clientId}`)).capabilities[0];
  return {
    api,
    shown,
    /** With `null` it publishes nothing. */
    async member(labels, changes = {}) {
      const credentials = await workspace.enrol({ maxJobsPerHour: 100_000 });
      await api.ok('PATCH', `/clients/${credentials.clientId}`, { labels });
      const machine = workspace.connect(credentials, {
        capabilities: manifest(changes),
        onJob({ jobId, ack }) {
          ack({ accepted: true });
          void machine.finish(jobId);
        },
      });
      await machine.online;
      return machine;
    },
    publish: (machine, changes) =>
      machine.socket.emitWithAck('rpa:manifest', { capabilities: manifest(changes) }),
    forPool: (label, approval, more) =>
      api.call('PUT', `/pools/${label}/capabilities/pay/approval`, { approval, ...more }),
    forClient: ({ clientId }, approval, more) =>
      api.ok('PUT', `/clients/${clientId}/capabilities/pay/approval`, { approval, ...more }),
    forMany: (machines, approval, more) =>
      api.call('POST', '/bulk/clients/approval', {
        ...{ clientIds: machines.map(({ clientId }) => clientId), capability: 'pay', approval },
        ...more,
      }),
    /** Whether a job for each of these succeeds. */
    runs: (...machines) =>
      Promise.all(
        machines.map(async ({ clientId }) => {
          const { data, reason } = await api.call('POST', '/jobs', {
            clientId,
            capability: 'pay',
            maxWaitSeconds: 30,
          });
          expect(data?.status ?? reason).toBe(data ? 'succeeded' : 'capability_not_approved');
          return data !== undefined;
        }),
      ),
  };
}
