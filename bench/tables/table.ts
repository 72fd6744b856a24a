/** A table of text, which the terminal, Markdown and HTML each draw in their own way. */
export interface TextTable {
  readonly title: string;
  readonly headings: string[];
  /** How many columns, from the left, hold words rather than figures. */
  readonly wordColumns: number;
  readonly rows: TextRow[];
  readonly caption?: string;
}

export interface TextRow {
  /** There may be fewer than there are headings. */
  readonly cells: string[];
  /** Takes the place of the missing cells. */
  readonly remark?: string;
  readonly tone?: "best" | "bad" | "faint";
}
