import { once } from 'node:events';
import { appendFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Data } from '@karma-rpa/api';
import { ApiClient, ApiError } from '@karma-rpa/api/client';
import { DispatchServiceService, RunJobRequest, type Job } from '@karma-rpa/rpc/dispatch';
import { enroll, Machine, type Capability } from 'karma-rpa-client';
import { readOperatorConfig } from '../config.ts';
import { asOperator } from '../operator.ts';
import type { LocalStack } from './stack.ts';
import { saveState } from './state.ts';

export const DEMO_JOB = { capability: 'submit_purchase_order', input: { sku: 'BOLT-M8', qty: 40 } };

/** Stands where an ERP would: each order is a line in a file. */
function purchaseOrders(file: string): Capability {
  return {
    name: DEMO_JOB.capability,
    description: "Writes a purchase order to the demo machine's order book",
    inputSchema: {
      type: 'object',
      properties: { sku: { type: 'string' }, qty: { type: 'integer', minimum: 1 } },
      required: ['sku', 'qty'],
    },
    async run(input, { jobId }) {
      const { sku, qty } = Object(input) as { sku?: unknown; qty?: unknown };
      if (typeof sku !== 'string' || typeof qty !== 'number')
        throw new Error('An order needs a sku and a qty.');
      const order = { confirmationNumber: `PO-${jobId.slice(-6).toUpperCase()}`, sku, qty };
      await appendFile(file, `${JSON.stringify(order)}\n`);
      return order;
    },
  };
}

/** Each start reissues the same client, so no credential is kept and its history carries on. */
async function register({ state, gateways, options }: LocalStack): Promise<Data<'POST /clients'>> {
  const api = new ApiClient(gateways[0]!.url, { authorization: `Bearer ${state.apiKey}` });
  try {
    const id = state.demoClientId;
    if (id) return await api.call('POST /clients/{id}/reissue', { params: { id } });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
  const registration = await api.call('POST /clients', { body: { name: 'Demo machine' } });
  state.demoClientId = registration.id;
  saveState(options.dir, state);
  return registration;
}

/** Enrols a machine as any user would, and runs one job on it. The machine stays connected. */
export async function runDemo(stack: LocalStack): Promise<Job> {
  const { id: clientId, registrationToken } = await register(stack);
  const fingerprint = { hostname: hostname(), platform: process.platform };
  const identity = await enroll(
    { url: stack.gateways.at(-1)!.url, clientId, registrationToken },
    fingerprint,
  );
  const capabilities = [purchaseOrders(join(stack.options.dir, 'demo-orders.jsonl'))];
  const stateDir = join(stack.options.dir, 'demo-client');
  const machine = new Machine({ identity, fingerprint, capabilities, stateDir });
  machine.start();
  await once(machine, 'online', { signal: AbortSignal.timeout(30_000) });

  const request = { clientId, capability: DEMO_JOB.capability, inputJson: JSON.stringify(DEMO_JOB.input) };
  const { job } = await asOperator(
    (operator) =>
      operator
        .dial(stack.dispatchers[0]!.grpc)
        .calls(DispatchServiceService)
        .runJob(RunJobRequest.create({ ...request, maxWaitSeconds: 20 }), {
          apiKey: stack.state.apiKey,
          timeoutMs: 40_000,
        }),
    readOperatorConfig(stack.env),
  );
  return job!;
}
