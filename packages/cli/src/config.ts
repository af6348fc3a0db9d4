import { securitySettings } from '@karma-rpa/rpc';
import { readSettings, type Environment } from '@karma-rpa/runtime';
import { z } from 'zod';

const operatorSettings = z.object({ ...securitySettings, registryAddress: z.string() });

export type OperatorConfig = z.output<typeof operatorSettings>;

export function readOperatorConfig(env: Environment): OperatorConfig {
  return readSettings(operatorSettings, env);
}
