import { randomBytes } from 'node:crypto';
import { Client, credentials, Metadata, status } from '@grpc/grpc-js';
import {
  AccessLinkServiceService,
  MemberServiceService,
  SessionServiceService,
} from '@karma-rpa/rpc/accounts';
import { EnrolmentServiceService } from '@karma-rpa/rpc/enrolment';
import { FleetServiceService } from '@karma-rpa/rpc/fleet';
import { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import { AdminServiceService, ClusterServiceService, MachineServiceService } from '@karma-rpa/rpc/registry';
import { mintToken, sharedStack } from '@karma-rpa/testkit';
import { SignJWT } from 'jose';
import { REGISTRY_STACK } from './stacks.ts';

const asBytes = (bytes) => bytes;

/** Sends an empty message, and resolves with the call's code and reason. */
function callEmpty(client, { path, requestStream }, headers) {
  const metadata = new Metadata();
  for (const [name, value] of Object.entries(headers)) metadata.set(name, value);
  const call = requestStream
    ? client.makeBidiStreamRequest(path, asBytes, asBytes, metadata).resume()
    : client.makeUnaryRequest(path, asBytes, asBytes, Buffer.alloc(0), metadata, () => undefined);
  return new Promise((resolve) => {
    call.on('error', () => undefined);
    call.on('status', (end) => resolve([end.code, end.metadata.get('karma-reason')[0]]));
  });
}

function identity(secret, expiresAt = '1m') {
  const jwt = new SignJWT({ sub: 'gateway' }).setProtectedHeader({ alg: 'HS256' });
  return jwt.setAudience('karma-cluster').setExpirationTime(expiresAt).sign(new TextEncoder().encode(secret));
}

const shared = sharedStack(REGISTRY_STACK);

describe('service identity', () => {
  const open = ({ grpc }) =>
    shared.stack.own(new Client(grpc, credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 }));

  test('every internal call refuses an API key, a connect token, and a wrong or expired identity', async () => {
    const { stack, workspace } = shared;
    const authorization = `Bearer ${workspace.apiKey}`;
    const impostors = [
      workspace.apiKey,
      await mintToken(stack.url, await workspace.enrol()),
      await identity(randomBytes(32).toString('hex')),
      await identity(stack.state.clusterSecret, '1 hour ago'),
    ].map((token) => ({ authorization, 'karma-service': token }));
    const servers = [
      [open(stack.registries[0]), [AdminServiceService, MachineServiceService, ClusterServiceService]],
      [open(stack.registries[0]), [SessionServiceService, MemberServiceService, AccessLinkServiceService]],
      [open(stack.registries[0]), [FleetServiceService, EnrolmentServiceService]],
      [open(stack.gateways[0]), [GatewayServiceService]],
    ];

    for (const [client, services] of servers) {
      for (const method of services.flatMap(Object.values)) {
        for (const headers of [{ authorization }, ...impostors]) {
          const outcome = await callEmpty(client, method, headers);
          expect([method.path, ...outcome]).toEqual([
            method.path,
            status.UNAUTHENTICATED,
            'invalid_service_identity',
          ]);
        }
      }
    }
  });

  test("the cluster secret opens internal calls, but a workspace's calls still need its key", async () => {
    const { stack, workspace } = shared;
    const registry = open(stack.registries[0]);
    const headers = { 'karma-service': await identity(stack.state.clusterSecret) };
    const keyed = { ...headers, authorization: `Bearer ${workspace.apiKey}` };

    expect(await callEmpty(registry, AdminServiceService.getWorkspace, keyed)).toEqual([
      status.OK,
      undefined,
    ]);
    for (const method of [AdminServiceService, FleetServiceService].flatMap(Object.values)) {
      expect(await callEmpty(registry, method, headers)).toEqual([status.UNAUTHENTICATED, 'invalid_api_key']);
    }
  });
});
