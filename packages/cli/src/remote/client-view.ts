import { jsonMembers } from '@karma-rpa/protocol';
import type { Answer, Api } from './api.ts';
import { capabilityTable, type Capability } from './capability-view.ts';
import type { Report } from './command.ts';
import { brief, fields, printable, printableJson, table, time } from './terminal.ts';

export interface Limits {
  maxConcurrentJobs: number;
  maxJobsPerHour: number;
}

export interface Client {
  id: string;
  name: string;
  status: string;
  online: boolean;
  lastSeenAt: string | null;
  labels: string[];
  paused: boolean;
  unavailable: string | null;
  pauses: { pool: string | null; pausedAt: string; pauseNote: string | null }[];
  capabilityCount: number;
  maxConcurrentJobs: number | null;
  maxJobsPerHour: number | null;
  effectiveLimits: Limits;
  slotsInUse: number | null;
  recentJobs: number | null;
  successRate: number | null;
}

export interface ClientDetail extends Client {
  address: string | null;
  capabilities: Capability[];
}

interface Registration {
  id: string;
  name: string;
  registrationToken: string;
  registrationTokenExpiresAt: string;
}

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

export function reportClient({ data: client, json }: Answer<ClientDetail>): Report {
  const raw = jsonMembers(json, ['machineFingerprint', 'revocation'])!;
  const shown = (text = 'null'): string | null => (text === 'null' ? null : printableJson(text));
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
    Machine: shown(raw.machineFingerprint),
    Revocation: shown(raw.revocation),
    Limits: `${maxConcurrentJobs} at a time, ${maxJobsPerHour} an hour`,
    'Slots in use': client.slotsInUse,
    Succeeded: successOf(client),
  });
  return { json, text: `${summary}\n\n${capabilityTable(client.capabilities)}` };
}

export function reportRegistration(api: Api, { data }: Answer<Registration>): Report {
  const enrollCommand = `karma-rpa-client enroll ${api.target.url} ${data.id} ${data.registrationToken}`;
  const advice = `Run this on the machine by ${time(data.registrationTokenExpiresAt)}. It works once, and is not shown again:`;
  return {
    json: JSON.stringify({ ...data, enrollCommand }),
    text: `${fields({ Client: data.id, Name: data.name })}\n\n${printable(advice)}\n\n${printable(enrollCommand)}`,
  };
}

export function reportClients({ data, json }: Answer<Client[]>): Report {
  const rows = data.map((client) => [
    ...[client.id, brief(client.name, 40), stateOf(client), time(client.lastSeenAt)],
    ...[client.capabilityCount, successOf(client), brief(client.labels.join(', '), 40) || null],
  ]);
  const head = ['CLIENT', 'NAME', 'STATE', 'LAST SEEN', 'CAPABILITIES', 'SUCCEEDED', 'LABELS'];
  return { json, text: table(head, rows, 'No clients.') };
}
