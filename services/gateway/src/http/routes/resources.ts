import { JOB_STATUSES } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import type { FleetServiceService, Resource } from '@karma-rpa/rpc/fleet';
import type { ReviewServiceService } from '@karma-rpa/rpc/review';
import { z } from 'zod';
import * as answers from '../answers.ts';
import { capabilityNames } from '../fleet-fields.ts';
import { editsOneWay } from '../list-edit.ts';
import {
  concurrencyCap,
  hasChanges,
  hourlyLimit,
  name,
  pageOf,
  paging,
  route,
  toLimit,
  toPage,
} from '../route.ts';
import type { Route } from '../route.ts';

const NO_SUCH_RESOURCE = { 404: ['resource_not_found'] };
const CONFLICTS = { 409: ['resource_name_taken', 'capability_already_tied'] };

const resourceAnswer = z
  .object({
    id: answers.id,
    name: z.string(),
    seats: z
      .int()
      .nullable()
      .describe('How many jobs may use it at once, over all clients. Null for any number.'),
    maxJobsPerHour: z.int().nullable().describe('Over all clients. Null for any number.'),
    capabilities: z.array(z.string()).describe('The names of the capabilities that use it.'),
    createdAt: answers.time,
  })
  .meta({ id: 'Resource' });

const seatHolder = z.object({
  jobId: answers.id,
  clientId: answers.id,
  capability: z.string(),
  status: z.enum(JOB_STATUSES),
});

const settings = z.strictObject({
  name,
  seats: concurrencyCap.nullish(),
  maxJobsPerHour: hourlyLimit.nullish(),
  capabilities: capabilityNames,
});

function viewResource(resource: Resource | undefined): object {
  return { ...resource, seats: resource!.seats ?? null, maxJobsPerHour: resource!.maxJobsPerHour ?? null };
}

export function resourceRoutes(
  fleet: Calls<FleetServiceService>,
  review: Calls<ReviewServiceService>,
): Route[] {
  return [
    route({
      method: 'post',
      path: '/resources',
      operationId: 'createResource',
      summary: 'Define a shared resource, with seats, an hourly limit or both',
      answer: resourceAnswer,
      errors: CONFLICTS,
      status: 201,
      body: settings,
      async handle({ body, caller }) {
        const limits = { seats: body.seats ?? undefined, maxJobsPerHour: body.maxJobsPerHour ?? undefined };
        return viewResource((await fleet.createResource({ ...body, ...limits }, caller)).resource);
      },
    }),
    route({
      method: 'get',
      path: '/resources',
      operationId: 'listResources',
      summary: 'List shared resources, by name',
      answer: answers.page(resourceAnswer),
      query: z.strictObject(paging),
      async handle({ query, caller }) {
        const { resources, nextPageToken } = await fleet.listResources({ page: toPage(query) }, caller);
        return pageOf(resources.map(viewResource), nextPageToken);
      },
    }),
    route({
      method: 'get',
      path: '/resources/:id',
      operationId: 'getResource',
      summary: 'Get a shared resource',
      answer: resourceAnswer,
      errors: NO_SUCH_RESOURCE,
      handle: async ({ params, caller }) =>
        viewResource((await fleet.getResource({ id: params.id! }, caller)).resource),
    }),
    route({
      method: 'get',
      path: '/resources/:id/use',
      operationId: 'getResourceUse',
      summary: "Get the jobs that hold a shared resource's seats, and count those of the sliding hour",
      answer: z.object({
        seatsInUse: z.int(),
        jobsLastHour: z.int(),
        holders: z.array(seatHolder).describe('The jobs that hold its seats, the oldest first.'),
      }),
      errors: NO_SUCH_RESOURCE,
      async handle({ params, caller }) {
        const { id, capabilities } = (await fleet.getResource({ id: params.id! }, caller)).resource!;
        return review.getResourceUse({ resourceId: id, capabilities }, caller);
      },
    }),
    route({
      method: 'patch',
      path: '/resources/:id',
      operationId: 'updateResource',
      summary: "Change a shared resource's name, limits or capabilities",
      answer: resourceAnswer,
      errors: { ...NO_SUCH_RESOURCE, ...CONFLICTS },
      body: settings
        .extend({
          addCapabilities: capabilityNames.describe(
            'In place of `capabilities`: leaves the others as they are.',
          ),
          removeCapabilities: capabilityNames,
        })
        .partial()
        .refine(hasChanges, 'names nothing to change')
        .superRefine(editsOneWay('capabilities', 'addCapabilities', 'removeCapabilities')),
      async handle({ params, body, caller }) {
        const changes = {
          name: body.name,
          seats: toLimit(body.seats),
          maxJobsPerHour: toLimit(body.maxJobsPerHour),
          capabilities: body.capabilities && { names: body.capabilities },
          addCapabilities: body.addCapabilities ?? [],
          removeCapabilities: body.removeCapabilities ?? [],
        };
        return viewResource((await fleet.updateResource({ id: params.id!, ...changes }, caller)).resource);
      },
    }),
    route({
      method: 'delete',
      path: '/resources/:id',
      operationId: 'deleteResource',
      summary: 'Delete a shared resource, which lifts its limits',
      answer: answers.deleted,
      errors: NO_SUCH_RESOURCE,
      async handle({ params, caller }) {
        await fleet.deleteResource({ id: params.id! }, caller);
        return { id: params.id };
      },
    }),
  ];
}
