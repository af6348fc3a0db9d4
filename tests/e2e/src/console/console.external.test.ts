import { once } from 'node:events';
import { SMTPServer } from 'smtp-server';
import { accounts } from './accounts.suite.ts';
import { attempts } from './attempts.suite.ts';
import { sharedConsole } from './browser.ts';
import { clients } from './clients.suite.ts';
import { dialogs } from './dialogs.suite.ts';
import { everyPage } from './every-page.suite.ts';
import { fleet } from './fleet.suite.ts';
import { reports } from './reports.suite.ts';
import { queue } from './queue.suite.ts';
import { running } from './running.suite.ts';
import { settings } from './settings.suite.ts';
import { waiting } from './waiting.suite.ts';
import { PATIENT } from '../jobs/scene.ts';

// Email subscriptions are refused unless the notifier has a mail server.
const mail = new SMTPServer({ disabledCommands: ['AUTH', 'STARTTLS'] }).listen(0, '127.0.0.1');
await once(mail, 'listening');
afterAll(() => void mail.close());

const shared = sharedConsole({
  gateways: 2,
  notifiers: 1,
  env: {
    ...PATIENT,
    KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32',
    KARMA_FILE_QUOTA_MIB: '1',
    KARMA_SMTP_URL: `smtp://127.0.0.1:${mail.address().port}`,
  },
});

describe('clients', () => clients(shared));
describe('pools, resources and enrolment keys', () => fleet(shared));
describe('running and reviewing jobs', () => running(shared));
describe('a run without an answer', () => attempts(shared));
describe('dialogs, lists and loads', () => dialogs(shared));
describe('waiting and approval', () => waiting(shared));
describe('progress and files', () => reports(shared));
describe('pools, the queue and cancel', () => queue(shared));
describe('accounts and permissions', () => accounts(shared));
describe('settings', () => settings(shared));
describe('every page', () => everyPage(shared));
