// An entry of the bundle: a thread that checks one file.
import { parentPort, workerData } from 'node:worker_threads';
import { checkFile, type FileToCheck } from './check-file.ts';

parentPort!.postMessage(await checkFile(workerData as FileToCheck));
