export * from './batcher.ts';
export * from './chore.ts';
export * from './create-once.ts';
export * from './fault.ts';
export * from './large.ts';
export * from './logger.ts';
export * from './service.ts';
export * from './settings.ts';
