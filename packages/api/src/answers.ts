// Names for the answers that callers pass around.
import type { Data, Item } from './contract.ts';

export type ListedJob = Item<'GET /jobs'>;
export type JobDetails = Data<'GET /jobs/{id}/details'>;
export type Attempt = JobDetails['attempts'][number];
export type JobProgress = Data<'GET /jobs/{id}/progress'>;
export type JobFile = Item<'GET /jobs/{id}/files'>;
export type Queue = Data<'GET /queue'>;
export type Rest = Item<'GET /rests'>;
export type Client = Item<'GET /clients'>;
export type ClientDetail = Data<'GET /clients/{id}'>;
export type Capability = ClientDetail['capabilities'][number];
export type Definition = NonNullable<Capability['changedFrom']>;
export type Registration = Data<'POST /clients'>;
export type Pool = Item<'GET /pools'>;
export type Resource = Item<'GET /resources'>;
export type Session = Data<'GET /session'>;
export type Subscription = Item<'GET /subscriptions'>;
export type CapabilitySummary = Item<'GET /capabilities'>;
export type FleetCapability = Data<'GET /capabilities/{name}'>;
export type CapabilityVersion = FleetCapability['versions'][number];
export type PoolDecision = FleetCapability['pools'][number];
export type Tally = FleetCapability['tally'];
