import type { Client, ClientDetail, Registration } from '@karma-rpa/api';
import { capabilityTable } from './capability-view.ts';
import type { Report } from './command.ts';
import { brief, fields, printable, printableJson, table, time } from './terminal.ts';
import type { Api } from './workspace-api.ts';

const stateOf = ({ status, online, paused, unavailable }: Client): string =>
  (status === 'active' ? (online ? 'online' : 'offline') : status) +
  (paused ? ', paused' : '') +
  (unavailable ? ', takes no work' : '');

function describePause({ pool, pausedAt, pauseNote }: Client['pauses'][number]): string {
  const by = pool === null ? 'by itself' : `with the pool ${pool}`;
  return printable(`${by}, since ${time(pausedAt)}${pauseNote ? `: ${pauseNote}` : ''}`);
}

const successOf = ({ successRate, recentJobs }: Client): string | null =>
  successRate === null ? null : `${Math.round(successRate * 100)}% of ${recentJobs}`;

export function reportClient(client: ClientDetail): Report {
  const { maxConcurrentJobs, maxJobsPerHour } = client.effectiveLimits;
  const summary = fields({
    Client: client.id,
    Name: client.name,
    State: stateOf(client),
    Paused: client.pauses.map(describePause).join('\n') || null,
    'No work': client.unavailable,
    Labels: client.labels.join(', ') || null,
    'Last seen': time(client.lastSeenAt),
    Address: client.address,
    Machine: client.machineFingerprint && printableJson(client.machineFingerprint),
    Revocation: client.revocation && printableJson(client.revocation),
    Limits: `${maxConcurrentJobs} at a time, ${maxJobsPerHour} an hour`,
    'Slots in use': client.slotsInUse,
    Succeeded: successOf(client),
  });
  return { data: client, text: `${summary}\n\n${capabilityTable(client.capabilities)}` };
}

export function reportRegistration(api: Api, data: Registration): Report {
  const enrollCommand = `karma-rpa-client enroll ${api.target.url} ${data.id} ${data.registrationToken}`;
  const advice = `Run this on the machine by ${time(data.registrationTokenExpiresAt)}. It works once, and is not shown again:`;
  return {
    data: { ...data, enrollCommand },
    text: `${fields({ Client: data.id, Name: data.name })}\n\n${printable(advice)}\n\n${printable(enrollCommand)}`,
  };
}

export function reportClients(data: Client[]): Report {
  const rows = data.map((client) => [
    ...[client.id, brief(client.name, 40), stateOf(client), time(client.lastSeenAt)],
    ...[client.capabilityCount, successOf(client), brief(client.labels.join(', '), 40) || null],
  ]);
  const head = ['CLIENT', 'NAME', 'STATE', 'LAST SEEN', 'CAPABILITIES', 'SUCCEEDED', 'LABELS'];
  return { data, text: table(head, rows, 'No clients.') };
}
