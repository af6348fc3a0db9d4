import type { AlertChannel, AlertEvent } from '@karma-rpa/protocol';
import { EntitySchema } from 'typeorm';

const id = { type: 'uuid', primary: true } as const;
const createdAt = { type: 'timestamptz', name: 'created_at', createDate: true } as const;

export interface Subscription {
  id: string;
  workspaceId: string;
  name: string;
  channel: AlertChannel;
  target: string;
  sealedDestination: string;
  events: AlertEvent[];
  graceSeconds: number;
  enabled: boolean;
  createdAt: Date;
}

export const Subscriptions = new EntitySchema<Subscription>({
  name: 'subscriptions',
  columns: {
    id,
    workspaceId: { type: 'uuid', name: 'workspace_id' },
    name: { type: 'text' },
    channel: { type: 'text' },
    target: { type: 'text' },
    sealedDestination: { type: 'text', name: 'sealed_destination' },
    events: { type: 'text', array: true },
    graceSeconds: { type: 'integer', name: 'grace_seconds' },
    enabled: { type: 'boolean' },
    createdAt,
  },
});

export interface Delivery {
  /** Also the event id that the receiver sees, the same on every attempt. */
  id: string;
  subscriptionId: string;
  event: string;
  summary: string;
  alertJson: string;
  status: 'pending' | 'delivered' | 'failed';
  attempts: number;
  lastError: string | null;
  /** Of an email that did not reach everyone at once. */
  sentTo: string[];
  refusedTo: string[];
  createdAt: Date;
  deliveredAt: Date | null;
}

export const Deliveries = new EntitySchema<Delivery>({
  name: 'deliveries',
  columns: {
    id,
    subscriptionId: { type: 'uuid', name: 'subscription_id' },
    event: { type: 'text' },
    summary: { type: 'text' },
    alertJson: { type: 'text', name: 'alert_json' },
    status: { type: 'text' },
    attempts: { type: 'integer' },
    lastError: { type: 'text', name: 'last_error', nullable: true },
    sentTo: { type: 'text', name: 'sent_to', array: true },
    refusedTo: { type: 'text', name: 'refused_to', array: true },
    createdAt,
    deliveredAt: { type: 'timestamptz', name: 'delivered_at', nullable: true },
  },
});
