import { withQuery } from '../links.ts';

/** The name is in the query, where any character survives. */
export const capabilityLink = (name: string): string => withQuery('/capabilities/details', { name });
