export * from './api.ts';
export * from './browser-api.ts';
export * from './caller.ts';
export * from './eventually.ts';
export * from './spec-machine.ts';
export * from './stack.ts';
export * from './tools.ts';
export * from './workspace.ts';
