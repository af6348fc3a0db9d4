import { Argument, type Command } from 'commander';

// Loaded on demand, so that a process holds only its own role's code.
const ROLES = {
  gateway: () => import('@karma-rpa/gateway'),
  registry: () => import('@karma-rpa/registry'),
  dispatch: () => import('@karma-rpa/dispatch'),
  notifier: () => import('@karma-rpa/notifier'),
};

export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('run one service, set up by KARMA_* variables')
    .addArgument(new Argument('<role>').choices(Object.keys(ROLES)))
    .action(async (role: keyof typeof ROLES) => (await ROLES[role]()).main());

  program
    .command('migrate')
    .description('bring the database at KARMA_DATABASE_URL up to date')
    .action(async () => {
      for (const role of ['registry', 'dispatch', 'notifier'] as const) {
        const applied = await (await ROLES[role]()).migrate();
        console.log(`${role}: ${applied.length > 0 ? `applied ${applied.join(', ')}` : 'up to date'}`);
      }
    });
}
