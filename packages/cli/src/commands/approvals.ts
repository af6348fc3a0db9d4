import type { Body, Capability } from '@karma-rpa/api';
import { Argument, type Command } from 'commander';
import { CommandError } from '../exit.ts';
import { capabilityTable, describeCapability } from '../remote/capability-view.ts';
import { remote, subcommandsOn, type Report } from '../remote/command.ts';
import { confirm, confirmEndOfQueued, YES, type Consent } from '../remote/confirm.ts';
import { CAPABILITY, withApproveOptions, type ApproveOptions } from '../remote/decisions.ts';
import { fields } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';
import { CLIENT } from './clients.ts';

type Decision = Body<'PUT /clients/{id}/capabilities/{name}/approval'>;

/** A capability of a client, whether or not it is published. */
interface Subject {
  clientId: string;
  name: string;
  published?: Capability;
}

async function lookUp(api: Api, client: string, name: string): Promise<Subject> {
  const clientId = await api.clientId(client);
  const { capabilities } = await api.call('GET /clients/{id}', { params: { id: clientId } });
  return { clientId, name, published: capabilities.find((each) => each.name === name) };
}

async function decide(api: Api, { clientId, name, published }: Subject, decision: Decision): Promise<Report> {
  const params = { id: clientId, name };
  const data = await api.call('PUT /clients/{id}/capabilities/{name}/approval', { params, body: decision });
  // A decision may come before the capability does. But a mistyped block must not pass for a real one.
  if (!published)
    console.error(
      'The client publishes no capability of that exact name. The decision applies once it does.',
    );
  const text = fields({
    Capability: name,
    Approval: data.approved ? 'approved' : 'blocked',
    'By the pool': data.decidingPool,
    Definition: decision.anyVersion ? 'any version' : decision.definitionHash,
  });
  return { data, text };
}

async function approve(api: Api, options: ApproveOptions, client: string, name: string): Promise<Report> {
  const { anyVersion, definition } = options;
  const subject = await lookUp(api, client, name);
  const { published } = subject;
  if (published?.changedFrom && definition === undefined && !anyVersion)
    await confirm(`The definition has changed.\n\n${describeCapability(published)}\n`, options);
  const definitionHash = definition ?? (anyVersion ? undefined : published?.definitionHash);
  return decide(api, subject, { approval: 'approved', anyVersion, definitionHash });
}

async function block(api: Api, consent: Consent, client: string, name: string): Promise<Report> {
  const subject = await lookUp(api, client, name);
  const filter = { clientId: subject.clientId, capability: name };
  await confirmEndOfQueued(api, 'Blocking the capability', filter, consent);
  return decide(api, subject, { approval: 'blocked' });
}

async function show(api: Api, _options: unknown, client: string, name: string): Promise<Report> {
  const { published } = await lookUp(api, client, name);
  if (!published) throw new CommandError('capability_not_found', `The client publishes no "${name}".`);
  return { data: published, text: describeCapability(published) };
}

export function addApprovalCommands(program: Command): void {
  const approvals = program.command('approvals').description('decide which capabilities may run');
  const onClient = subcommandsOn(approvals, ...CLIENT);
  const aboutOne = (name: string, description: string): Command =>
    onClient(name, description).argument(...CAPABILITY);

  remote(
    onClient('list', "list a client's capabilities; with --json, their schemas too"),
    ['approvals list "Front desk"'],
    async (api, _options, client: string) => {
      const detail = await api.call('GET /clients/{id}', { params: { id: await api.clientId(client) } });
      return { data: detail.capabilities, text: capabilityTable(detail) };
    },
  );

  remote(
    aboutOne('show', 'show the definition that an approval covers, and what has changed'),
    ['approvals show "Front desk" submit_purchase_order'],
    show,
  );
  remote(
    withApproveOptions(
      aboutOne('approve', 'let a capability run, for as long as its definition stays the same'),
      'approvals show',
    ),
    [
      'approvals approve "Front desk" submit_purchase_order',
      'approvals approve "Front desk" submit_purchase_order --definition "$DEFINITION"',
      'approvals approve "Front desk" submit_purchase_order --any-version',
    ],
    approve,
  );
  remote(
    aboutOne(
      'block',
      'refuse a capability on every path, and end its jobs that are queued for this client',
    ).option(...YES),
    ['approvals block "Front desk" submit_purchase_order'],
    block,
  );
  remote(
    aboutOne('reset', "let a capability follow its pools' decisions, or the workspace's default"),
    ['approvals reset "Front desk" submit_purchase_order'],
    async (api, _options, client: string, name: string) =>
      decide(api, await lookUp(api, client, name), { approval: 'default' }),
  );

  remote(
    aboutOne(
      'input-check',
      "switch the checking of input against a capability's schema on or off",
    ).addArgument(new Argument('<state>').choices(['on', 'off'])),
    ['approvals input-check "Front desk" submit_purchase_order off'],
    async (api, _options, client: string, name: string, state: string) => {
      const data = await api.call('PUT /clients/{id}/capabilities/{name}/input-check', {
        params: { id: await api.clientId(client), name },
        body: { enabled: state === 'on' },
      });
      return { data, text: fields({ Capability: name, 'Input check': state }) };
    },
  );

  remote(
    approvals
      .command('default')
      .description('show or set what applies to capabilities that nobody has decided on')
      .addArgument(new Argument('[approval]').choices(['approved', 'blocked'])),
    ['approvals default blocked'],
    async (api, _options, approval: 'approved' | 'blocked' | undefined) => {
      const { defaultApproval } = await (approval
        ? api.call('PATCH /workspace', { body: { defaultApproval: approval } })
        : api.call('GET /workspace', {}));
      return { data: { defaultApproval }, text: fields({ Default: defaultApproval }) };
    },
  );
}
