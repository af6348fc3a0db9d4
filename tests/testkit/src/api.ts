import { API_PATH, parseJson } from '@karma-rpa/protocol';

export interface ApiAnswer<Data = unknown> {
  status: number;
  headers: Headers;
  text: string;
  success: boolean;
  data: Data;
  error?: string;
  reason?: string;
}

/** The REST API through one gateway. A string body is sent as it is. */
export class Api {
  constructor(
    readonly url: string,
    readonly apiKey?: string,
    readonly headers: Record<string, string | undefined> = {},
  ) {}

  async call<Data>(method: string, path: string, body?: unknown): Promise<ApiAnswer<Data>> {
    const response = await fetch(this.url + API_PATH + path, {
      method,
      headers: {
        'content-type': 'application/json',
        ...(this.apiKey && { authorization: `Bearer ${this.apiKey}` }),
        ...Object.fromEntries(Object.entries(this.headers).filter(([, value]) => value !== undefined)),
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return {
      ...(parseJson(text) as ApiAnswer<Data>),
      status: response.status,
      headers: response.headers,
      text,
    };
  }

  /** The data of an answer that must be a success. */
  async ok<Data>(method: string, path: string, body?: unknown): Promise<Data> {
    const answer = await this.call<Data>(method, path, body);
    if (!answer.success) throw new Error(`${method} ${path} answered ${answer.status}: ${answer.text}`);
    return answer.data;
  }
}
