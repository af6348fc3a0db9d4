import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';

const FRAME = /(file:\/\/\S+\.js):(\d+):(\d+)/g;
const maps = new Map<string, SourceMap | undefined>();

function readMap(url: string): SourceMap | undefined {
  try {
    return new SourceMap(JSON.parse(readFileSync(new URL(`${url}.map`), 'utf8')) as SourceMapPayload);
  } catch {
    // Not one of our chunks, or its folder has been rebuilt since. The frame is still worth showing.
    return undefined;
  }
}

/**
 * Rewrites a stack trace's places in the bundle as places in the sources, counted from the project's root. A chunk's
 * map is read when a trace first names it, where `--enable-source-maps` would have every process load them all.
 */
export function mapToSources(trace: string): string {
  return trace.replace(FRAME, (frame, url: string, line: string, column: string) => {
    if (!maps.has(url)) maps.set(url, readMap(url));
    const origin = maps.get(url)?.findOrigin(Number(line), Number(column));
    if (!origin || !('fileName' in origin)) return frame;
    return `${origin.fileName.replace(/^(\.\.\/)+/, '')}:${origin.lineNumber}:${origin.columnNumber}`;
  });
}
