import type { Hours, HoursOwner, OwnedHours } from '@karma-rpa/rpc/hours';
import type { Backends, Decoded } from '../../backends.ts';
import type { Data, Handlers } from '../handler.ts';

function viewHours({ owner, hours, ...rest }: Decoded<OwnedHours>): Data<'PUT /pools/{label}/hours'> {
  return { pool: undefined, resourceId: undefined, ...(owner as HoursOwner), ...(hours as Hours), ...rest };
}

export function hoursHandlers({ hours }: Backends): Handlers<'hours'> {
  return {
    'GET /hours': async ({ caller }) => ({
      items: (await hours.listOpeningHours({}, caller)).items.map(viewHours),
    }),
    'PUT /pools/{label}/hours': async ({ params, body, caller }) =>
      viewHours((await hours.setOpeningHours({ owner: { pool: params.label }, hours: body }, caller)).item!),
    'DELETE /pools/{label}/hours': ({ params, caller }) =>
      hours.deleteOpeningHours({ owner: { pool: params.label } }, caller).then(() => params),
    'PUT /resources/{id}/hours': async ({ params, body, caller }) =>
      viewHours(
        (await hours.setOpeningHours({ owner: { resourceId: params.id }, hours: body }, caller)).item!,
      ),
    'DELETE /resources/{id}/hours': ({ params, caller }) =>
      hours.deleteOpeningHours({ owner: { resourceId: params.id } }, caller).then(() => params),
  };
}
