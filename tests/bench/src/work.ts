// The job that every contender runs.

export interface Input {
  order: string;
  quantity: number;
  note: string;
}

export interface Output {
  receipt: string;
}

/** Runs one job, from submit to result. */
export type Submit = (input: Input) => Promise<unknown>;

const INPUT_BYTES = 200;
const orderNumber = (serial: number): string => `PO-${String(serial).padStart(10, '0')}`;
const NOTE = 'x'.repeat(
  INPUT_BYTES - JSON.stringify({ order: orderNumber(0), quantity: 1, note: '' }).length,
);

export function inputOf(serial: number): Input {
  return { order: orderNumber(serial), quantity: 1, note: NOTE };
}

export function work({ order }: Input): Output {
  return { receipt: order };
}

export function checkOutput(input: Input, output: unknown): void {
  if ((output as Output | null)?.receipt !== input.order)
    throw new Error(`The result of ${input.order} is wrong: ${JSON.stringify(output)}`);
}

/** `noop` ends at once, `slow` after SLOW_JOB_MS, and `hold` when its fleet is told to release it. */
export const CAPABILITIES = ['noop', 'slow', 'hold'] as const;
export type Capability = (typeof CAPABILITIES)[number];
export const SLOW_JOB_MS = 500;

export const MANIFEST = {
  capabilities: CAPABILITIES.map((name) => ({
    name,
    description: 'Takes a purchase order, and answers with its receipt.',
    inputSchema: {
      type: 'object',
      properties: {
        order: { type: 'string', pattern: '^PO-[0-9]+$' },
        quantity: { type: 'integer', minimum: 1 },
        note: { type: 'string', maxLength: 1000 },
      },
      required: ['order', 'quantity'],
      additionalProperties: false,
    },
  })),
};
