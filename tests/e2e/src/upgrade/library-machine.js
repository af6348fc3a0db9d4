// A program on the library, whose Zod schema each version words in its own way.
import { defineCapability, loadIdentity, Machine } from 'karma-rpa-client';
import { z } from 'zod';

const lookUp = defineCapability({
  name: 'look_up',
  input: z.object({
    sku: z
      .string()
      .trim()
      .regex(/^bolt-\d+$/i),
  }),
  run: ({ sku }) => sku,
});

const stateDir = process.env.KARMA_CLIENT_STATE_DIR;
const machine = new Machine({ identity: await loadIdentity(stateDir), stateDir, capabilities: [lookUp] });
machine.on('published', () => console.log('Published'));
await machine.run();
