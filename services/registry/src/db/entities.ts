// The tables that admins change. Connections, gateways and capabilities are on the machines' hot path,
// and their statements are SQL in the store files.
import type { Permission } from '@karma-rpa/rpc';
import { EntitySchema } from 'typeorm';

export type Approval = 'approved' | 'blocked';

const id = { type: 'uuid', primary: true } as const;
const workspaceId = { type: 'uuid', name: 'workspace_id' } as const;
const createdAt = { type: 'timestamptz', name: 'created_at', createDate: true } as const;

export interface Workspace {
  id: string;
  name: string;
  defaultApproval: Approval;
  maxConcurrentJobs: number;
  maxJobsPerHour: number;
  createdAt: Date;
}

export const Workspaces = new EntitySchema<Workspace>({
  name: 'workspaces',
  columns: {
    id,
    name: { type: 'text' },
    defaultApproval: { type: 'text', name: 'default_approval' },
    maxConcurrentJobs: { type: 'integer', name: 'max_concurrent_jobs' },
    maxJobsPerHour: { type: 'integer', name: 'max_jobs_per_hour' },
    createdAt,
  },
});

export interface ApiKey {
  id: string;
  workspaceId: string;
  name: string;
  permission: Permission;
  secretHash: string;
  hint: string;
  clientIds: string[];
  capabilities: string[];
  createdAt: Date;
}

export const ApiKeys = new EntitySchema<ApiKey>({
  name: 'api_keys',
  columns: {
    id,
    workspaceId,
    name: { type: 'text' },
    permission: { type: 'text' },
    secretHash: { type: 'text', name: 'secret_hash' },
    hint: { type: 'text' },
    clientIds: { type: 'uuid', name: 'client_ids', array: true },
    capabilities: { type: 'text', array: true },
    createdAt,
  },
});

export interface Client {
  id: string;
  workspaceId: string;
  name: string;
  status: 'pending' | 'active' | 'revoked';
  registrationTokenHash: string | null;
  registrationTokenExpiresAt: Date | null;
  credentialId: string | null;
  credentialHash: string | null;
  fingerprintJson: string | null;
  revocationJson: string | null;
  maxConcurrentJobs: number | null;
  maxJobsPerHour: number | null;
  labels: string[];
  createdAt: Date;
}

export const Clients = new EntitySchema<Client>({
  name: 'clients',
  columns: {
    id,
    workspaceId,
    name: { type: 'text' },
    status: { type: 'text' },
    registrationTokenHash: { type: 'text', name: 'registration_token_hash', nullable: true },
    registrationTokenExpiresAt: {
      type: 'timestamptz',
      name: 'registration_token_expires_at',
      nullable: true,
    },
    credentialId: { type: 'uuid', name: 'credential_id', nullable: true },
    credentialHash: { type: 'text', name: 'credential_hash', nullable: true },
    fingerprintJson: { type: 'text', name: 'fingerprint_json', nullable: true },
    revocationJson: { type: 'text', name: 'revocation_json', nullable: true },
    maxConcurrentJobs: { type: 'integer', name: 'max_concurrent_jobs', nullable: true },
    maxJobsPerHour: { type: 'integer', name: 'max_jobs_per_hour', nullable: true },
    labels: { type: 'text', array: true },
    createdAt,
  },
});

export interface CapabilityApproval {
  clientId: string;
  name: string;
  approval: Approval;
  anyVersion: boolean;
  lapsed: boolean;
}

export const Approvals = new EntitySchema<CapabilityApproval>({
  name: 'approvals',
  columns: {
    clientId: { type: 'uuid', name: 'client_id', primary: true },
    name: { type: 'text', primary: true },
    approval: { type: 'text' },
    anyVersion: { type: 'boolean', name: 'any_version' },
    lapsed: { type: 'boolean' },
  },
});

export interface Resource {
  id: string;
  workspaceId: string;
  name: string;
  seats: number | null;
  maxJobsPerHour: number | null;
  createdAt: Date;
}

export const Resources = new EntitySchema<Resource>({
  name: 'resources',
  columns: {
    id,
    workspaceId,
    name: { type: 'text' },
    seats: { type: 'integer', nullable: true },
    maxJobsPerHour: { type: 'integer', name: 'max_jobs_per_hour', nullable: true },
    createdAt,
  },
});

export interface AuditRecord {
  id: string;
  workspaceId: string;
  actorType: 'api_key' | 'user' | 'machine' | 'operator' | 'system';
  actorId: string | null;
  actorName: string;
  action: string;
  subjectId: string;
  detailsJson: string;
  createdAt: Date;
}

export const AuditRecords = new EntitySchema<AuditRecord>({
  name: 'audit_records',
  columns: {
    id,
    workspaceId,
    actorType: { type: 'text', name: 'actor_type' },
    actorId: { type: 'uuid', name: 'actor_id', nullable: true },
    actorName: { type: 'text', name: 'actor_name' },
    action: { type: 'text' },
    subjectId: { type: 'uuid', name: 'subject_id' },
    detailsJson: { type: 'text', name: 'details_json' },
    createdAt,
  },
});
