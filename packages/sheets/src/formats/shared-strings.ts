import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unescapeXlsx } from '../escapes.ts';
import { damaged, type ZippedXml } from './zipped-xml.ts';

const PAGE_LENGTH = 4096;
const PAGE_STRINGS = 256;
/** In characters, with what a string costs beside them. */
const CACHE_SIZE = 2 * 2 ** 20;
const STRING_COST = 16;

interface Page {
  firstIndex: number;
  position: number;
  bytes: number;
}

/** A workbook's texts, which its cells name by number. They rest in a nameless file, so memory does not grow with them. */
export class SharedStrings {
  private readonly file: number;
  private readonly pages: Page[] = [];
  private readonly cache = new Map<Page, string[]>();
  private cached = 0;
  private count = 0;

  private constructor() {
    const path = join(tmpdir(), `karma-strings-${randomUUID()}`);
    this.file = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
  }

  static async read(zip: ZippedXml, part: string): Promise<SharedStrings> {
    const strings = new SharedStrings();
    const page: string[] = [];
    let [text, length, inText, inPhonetics] = ['', 0, false, false];
    try {
      await zip.read(part, {
        open(name) {
          if (name === 'rPh') inPhonetics = true;
          inText = name === 't' && !inPhonetics;
        },
        text: (more) => void (inText && (text += more)),
        close(name) {
          inText = false;
          if (name === 'rPh') inPhonetics = false;
          if (name !== 'si') return;
          length += text.length;
          if (page.push(unescapeXlsx(text)) === PAGE_STRINGS || length > PAGE_LENGTH) {
            strings.append(page.splice(0));
            length = 0;
          }
          text = '';
        },
      });
      strings.append(page);
      return strings;
    } catch (error) {
      strings.close();
      throw error;
    }
  }

  private append(strings: string[]): void {
    const last = this.pages.at(-1);
    const bytes = Buffer.from(JSON.stringify(strings));
    writeFileSync(this.file, bytes);
    this.pages.push({
      firstIndex: this.count,
      position: last ? last.position + last.bytes : 0,
      bytes: bytes.length,
    });
    this.count += strings.length;
  }

  get(index: number): string {
    if (!Number.isInteger(index) || index < 0 || index >= this.count) throw damaged('a text is missing');
    let [low, high] = [0, this.pages.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.pages[middle]!.firstIndex <= index) low = middle;
      else high = middle - 1;
    }
    const page = this.pages[low]!;
    return (this.cache.get(page) ?? this.load(page))[index - page.firstIndex]!;
  }

  private load(page: Page): string[] {
    const bytes = Buffer.allocUnsafe(page.bytes);
    readSync(this.file, bytes, 0, page.bytes, page.position);
    const strings = JSON.parse(bytes.toString()) as string[];
    for (const [old, { length }] of this.cache) {
      if (this.cached <= CACHE_SIZE) break;
      this.cache.delete(old);
      this.cached -= old.bytes + length * STRING_COST;
    }
    this.cache.set(page, strings);
    this.cached += page.bytes + strings.length * STRING_COST;
    return strings;
  }

  close(): void {
    closeSync(this.file);
  }
}
