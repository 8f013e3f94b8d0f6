import type { DiffRow } from '../table-diff';
import { LINE_FEED, QUOTE } from './record-cursor';
import type { RecordFile } from './record-file';
import { append, type ScratchFile, startEmpty } from './scratch-file';

export type Batches = AsyncIterable<readonly DiffRow[]> | Iterable<readonly DiffRow[]>;

export interface WrittenRows extends RecordFile {
  readonly rows: number;
  /** No record has more bytes. */
  readonly longest: number;
  readonly hasLineBreaks: boolean;
}

const COMMA = 44;
const BUFFER_BYTES = 256 * 1024;
/** The most that one unit of UTF-16 takes in UTF-8. A doubled quote takes less. */
const WIDEST = 3;

/** The layout of the files that are written here. */
export function ownFile(path: string, width: number): RecordFile {
  return { path, width, separator: ',', nullText: '', keepsNullRows: true };
}

/** Writes rows as CSV that both DuckDB and a `RecordCursor` read back exactly. */
export class RowWriter {
  private bytes = Buffer.allocUnsafe(BUFFER_BYTES * 2);
  private used = 0;
  private rows = 0;
  private longest = 0;
  private hasLineBreaks = false;

  constructor(
    private readonly file: ScratchFile,
    private readonly width: number,
  ) {
    startEmpty(file);
  }

  row(cells: DiffRow): void {
    const start = this.used;
    for (const cell of cells) this.cell(cell);
    this.bytes[this.used - 1] = LINE_FEED;
    this.rows++;
    this.longest = Math.max(this.longest, this.used - start);
    if (this.used >= BUFFER_BYTES) this.flush();
  }

  close(): WrittenRows {
    this.flush();
    const { rows, longest, hasLineBreaks } = this;
    return { ...ownFile(this.file.path, this.width), rows, longest, hasLineBreaks };
  }

  private cell(text: string | null): void {
    const most = this.used + (text?.length ?? 0) * WIDEST + 3;
    if (most > this.bytes.length) this.bytes = Buffer.concat([this.bytes], most * 2);
    if (text !== null && !this.tryBare(text)) {
      this.hasLineBreaks ||= /[\r\n]/.test(text);
      this.used += this.bytes.write(`"${text.replaceAll('"', '""')}"`, this.used);
    }
    this.bytes[this.used++] = COMMA;
  }

  private tryBare(text: string): boolean {
    const { bytes, used } = this;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < 32 || code > 126 || code === QUOTE || code === COMMA) return false;
      bytes[used + index] = code;
    }
    this.used += text.length;
    return text !== '';
  }

  private flush(): void {
    append(this.file, this.bytes.subarray(0, this.used));
    this.used = 0;
  }
}

export async function writeRows(file: ScratchFile, width: number, batches: Batches): Promise<WrittenRows> {
  const writer = new RowWriter(file, width);
  for await (const rows of batches) for (const row of rows) writer.row(row);
  return writer.close();
}
