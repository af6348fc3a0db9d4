const MiB = 1024 * 1024;

/** Past any of these a file is refused, as soon as that shows. */
export const SHEET_LIMITS = {
  fileBytes: 100 * MiB,
  /** Below the header, without the empty ones. */
  rows: 250_000,
  columns: 500,
  rowBytes: MiB,
  /** The parts of a workbook that are read, once unpacked. */
  unpackedBytes: 300 * MiB,
  /** How many times larger than its packed form a part may be, once it is over 10 MiB. */
  packingRatio: 200,
  zipEntries: 5000,
  /** How many rows that are not empty are searched for the header. */
  headerSearchRows: 30,
} as const;
