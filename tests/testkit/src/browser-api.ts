import { Api, type ApiAnswer } from './api.ts';

/** The REST API as the console calls it: with a browser's cookies in place of a key. */
export class BrowserApi extends Api {
  constructor(
    url: string,
    headers: Record<string, string | undefined> = {},
    readonly cookies = new Map<string, string>(),
  ) {
    super(url, undefined, { 'x-karma-console': '1', ...headers });
  }

  /** The same browser, with other headers or through another gateway. `undefined` leaves a header out. */
  with(headers: Record<string, string | undefined>, url = this.url): BrowserApi {
    return new BrowserApi(url, { ...this.headers, ...headers }, this.cookies);
  }

  in(workspaceId: string | undefined): BrowserApi {
    return this.with({ 'x-karma-workspace': workspaceId });
  }

  override async call<Data>(method: string, path: string, body?: unknown): Promise<ApiAnswer<Data>> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const api = new Api(this.url, undefined, { cookie, ...this.headers });
    const answer = await api.call<Data>(method, path, body);
    for (const line of answer.headers.getSetCookie()) {
      const [name, value] = line.split(';')[0]!.split('=');
      if (value) this.cookies.set(name!, value);
      else this.cookies.delete(name!);
    }
    return answer;
  }
}

export interface TestUser {
  id: string;
  email: string;
  password: string;
  /** Signed in, and set to the user's workspace. */
  api: BrowserApi;
}
