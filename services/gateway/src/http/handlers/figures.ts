import { GetFiguresRequest, type ClientFigures, type Sums } from '@karma-rpa/rpc/figures';
import type { Backends } from '../../backends.ts';
import type { Handlers } from '../handler.ts';

function viewSums(sums: Sums): Sums & { jobs: number; cost: { total: number; billed: number } } {
  return {
    ...sums,
    jobs: sums.succeeded + sums.failed + sums.timedOut + sums.cancelled,
    cost: { total: sums.costTotal, billed: sums.costBilled },
  };
}

export function figureHandlers({ figures, overview }: Backends): Handlers<'figures'> {
  return {
    async 'GET /figures'({ query, caller }) {
      const found = await figures.getFigures(GetFiguresRequest.fromPartial(query), caller);
      const ids = [...found.busiest, ...found.failing].map(({ clientId }) => clientId);
      const { names } = await overview.findNames({ ids }, caller);
      const named = (client: ClientFigures): ClientFigures & { clientName: string | undefined } => ({
        ...client,
        clientName: names[client.clientId]?.name,
      });
      return {
        ...found,
        totals: viewSums(found.totals!),
        series: found.series.map((step) => ({ ...step, ...viewSums(step.sums!) })),
        capabilities: found.capabilities.map(({ name, sums }) => ({ capability: name, ...viewSums(sums!) })),
        pools: found.pools.map(({ name, sums }) => ({ pool: name || undefined, ...viewSums(sums!) })),
        busiest: found.busiest.map(named),
        failing: found.failing.map(named),
        queue: found.queue!,
      };
    },
  };
}
