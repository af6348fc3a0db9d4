export { sharedStack, startReplica } from '@karma-rpa/testkit';
