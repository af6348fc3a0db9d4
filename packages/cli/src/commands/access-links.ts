export * from '../access-links.ts';
