import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { composeProject } from './compose.ts';
import { Sandbox } from './programs.ts';

let sandbox, project;
beforeEach(() => {
  sandbox = new Sandbox();
  project = composeProject(sandbox.dir);
});
afterEach(() => sandbox.close());

test('without secrets, compose refuses and says how to make them', async () => {
  await expect(project.config()).rejects.toThrow('run deploy/compose/up.sh');
});

test('the first start makes five private, random secrets, and later starts keep them', async () => {
  await project.up();
  const first = readFileSync(project.envFile, 'utf8');
  await project.up();

  expect(new Set(first.match(/(?<==)[0-9a-f]{64}$/gm)).size).toBe(5);
  expect(statSync(project.envFile).mode & 0o777).toBe(0o600);
  expect(readFileSync(project.envFile, 'utf8')).toBe(first);
});

test('the first start makes a certificate in a private folder, and later starts keep it', async () => {
  await project.up();
  const { file } = (await project.config()).secrets.internal_key;
  const first = readFileSync(file, 'utf8');
  await project.up();

  expect(statSync(dirname(file)).mode & 0o777).toBe(0o700);
  expect(readFileSync(file, 'utf8')).toBe(first);
});

test('a .env with a BOM, CRLF and no last line end keeps its values', async () => {
  writeFileSync(project.envFile, '\ufeffPOSTGRES_PASSWORD=mine\r\n# REDIS_PASSWORD=old\r\nGATEWAYS=5');
  await project.up();

  const { services } = await project.config();
  expect(services.postgres.environment.POSTGRES_PASSWORD).toBe('mine');
  expect(services.gateway.scale).toBe(5);
  expect(services.redis.command.at(-1)).toMatch(/^[0-9a-f]{64}$/);
});

test('only the balancer has ports, on loopback, and only who needs a secret has it', async () => {
  await project.up();
  const services = Object.entries((await project.config()).services);
  const holders = (variable) =>
    services.filter(([, { environment }]) => environment?.[variable]).map(([name]) => name);

  expect(services.flatMap(([name, { ports = [] }]) => ports.map((port) => [name, port.host_ip]))).toEqual([
    ['balancer', '127.0.0.1'],
    ['balancer', '127.0.0.1'],
  ]);
  expect(holders('KARMA_DATABASE_URL')).toEqual(['dispatch', 'migrate', 'notifier', 'registry']);
  expect(holders('KARMA_TOKEN_SECRET')).toEqual(['registry']);
});
