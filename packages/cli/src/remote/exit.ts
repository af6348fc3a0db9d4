export * from '../exit.ts';
