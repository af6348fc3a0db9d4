import {
  Client,
  credentials,
  Metadata,
  type ClientReadableStream,
  type MethodDefinition,
} from '@grpc/grpc-js';
import * as wire from '@karma-rpa/rpc/dispatch';

export { JobStatus } from '@karma-rpa/rpc/dispatch';

type JobRequest = Partial<wire.RunJobRequest>;

/** A workflow engine: plain gRPC and an API key. Its calls reject with grpc-js's own errors. */
export class Caller {
  private readonly client: Client;

  constructor(
    address: string,
    private readonly apiKey?: string,
  ) {
    this.client = new Client(address, credentials.createInsecure(), {
      'grpc.service_config': JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }),
      'grpc.max_receive_message_length': 16 * 1024 * 1024,
      'grpc.initial_reconnect_backoff_ms': 100,
      'grpc.max_reconnect_backoff_ms': 500,
      'grpc.use_local_subchannel_pool': 1,
      'grpc.enable_http_proxy': 0,
    });
  }

  async runJob(request: JobRequest, timeoutMs?: number): Promise<wire.Job> {
    return (
      await this.call(wire.DispatchServiceService.runJob, wire.RunJobRequest.create(request), timeoutMs)
    ).job!;
  }

  async dispatchJob(request: JobRequest, timeoutMs?: number): Promise<wire.Job> {
    const message = wire.DispatchJobRequest.create(request);
    return (await this.call(wire.DispatchServiceService.dispatchJob, message, timeoutMs)).job!;
  }

  async getJob(jobId: string, timeoutMs?: number): Promise<wire.Job> {
    return (await this.call(wire.DispatchServiceService.getJob, { jobId }, timeoutMs)).job!;
  }

  async waitJob(jobId: string, maxWaitSeconds = 0, timeoutMs?: number): Promise<wire.Job> {
    return (await this.call(wire.DispatchServiceService.waitJob, { jobId, maxWaitSeconds }, timeoutMs)).job!;
  }

  cancelJob(jobId: string): Promise<wire.CancelJobResponse> {
    return this.call(wire.DispatchServiceService.cancelJob, { jobId });
  }

  listJobs(request: Partial<wire.ListJobsRequest> = {}): Promise<wire.ListJobsResponse> {
    return this.call(wire.DispatchServiceService.listJobs, wire.ListJobsRequest.create(request));
  }

  call<Request, Response>(
    method: MethodDefinition<Request, Response>,
    request: Request,
    timeoutMs = 100_000,
  ): Promise<Response> {
    const metadata = new Metadata();
    if (this.apiKey) metadata.set('authorization', `Bearer ${this.apiKey}`);
    const { path, requestSerialize, responseDeserialize } = method;
    const options = { deadline: Date.now() + timeoutMs };
    return new Promise((resolve, reject) => {
      this.client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request,
        metadata,
        options,
        (error, answer) => (error ? reject(error) : resolve(answer!)),
      );
    });
  }

  stream<Request, Response>(
    { path, requestSerialize, responseDeserialize }: MethodDefinition<Request, Response>,
    request: Request,
  ): ClientReadableStream<Response> {
    const metadata = new Metadata();
    if (this.apiKey) metadata.set('authorization', `Bearer ${this.apiKey}`);
    return this.client.makeServerStreamRequest(
      path,
      requestSerialize,
      responseDeserialize,
      request,
      metadata,
    );
  }

  close(): void {
    this.client.close();
  }
}
