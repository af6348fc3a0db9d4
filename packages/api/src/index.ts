export * from './call.ts';
export * from './calls/clients.ts';
export * from './calls/jobs.ts';
export * from './calls/reports.ts';
export * from './calls/session.ts';
export * from './contract.ts';
export * from './failures.ts';
export * from './fields.ts';
