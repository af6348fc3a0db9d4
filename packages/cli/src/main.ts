import { inspect } from 'node:util';
import { Fault, SetupError } from '@karma-rpa/runtime/fault';
import { mapToSources } from '@karma-rpa/runtime/source-map';
import { CommandError } from './exit.ts';
import { createProgram } from './program.ts';

// A reader that has had enough, such as `head`, is no failure: the command ends with its own exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// Node's own report of a crash would point into the bundle.
process.on('uncaughtException', (error) => {
  console.error(mapToSources(inspect(error)));
  process.exit(1);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof SetupError || error instanceof Fault || error instanceof CommandError)) throw error;
  const { message, cause } = error;
  console.error(message, ...(cause instanceof Error ? [`(${cause.message || cause.name})`] : []));
  process.exit(1);
}
