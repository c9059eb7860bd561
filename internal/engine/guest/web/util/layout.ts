// How `inspect` puts the entries of one object on lines.

export interface Block {
  /** What comes before the first entry, up to and including the bracket. */
  opening: string;
  closing: string;
  entries: string[];
  indent: number;
  breakLength: number;
  /** Whether the entries may share the brackets' line. */
  mayJoin: boolean;
}

export function layOut({ opening, closing, entries, indent, breakLength, mayJoin }: Block): string {
  if (entries.length === 0) return opening + closing;
  const joined = entries.join(", ");
  const slack = 12;
  if (mayJoin && !joined.includes("\n") && indent + opening.length + joined.length + slack <= breakLength) return `${opening} ${joined} ${closing}`;
  const newLine = `\n${" ".repeat(indent)}`;
  return `${opening}${newLine}  ${entries.join(`,${newLine}  `)}${newLine}${closing}`;
}

/** Sets many short items in columns, to a block that looks about square. Returns the rows, or undefined if it would not pay. */
export function inColumns(items: string[], alignRight: boolean, indent: number, breakLength: number): string[] | undefined {
  const widths = items.map((item) => item.length + ", ".length);
  const widest = Math.max(...widths);
  const total = widths.reduce((sum, width) => sum + width);
  const uneven = total / widest <= 5 && widest > 8;
  if (uneven || widest * 3 + indent >= breakLength) return undefined;
  const typical = Math.max(widest - 3 - Math.sqrt(widest - total / items.length), 1);
  const lineHeight = 2.5;
  const count = Math.min(Math.round(Math.sqrt((lineHeight * items.length) / typical)), Math.floor((breakLength - indent) / widest), 12);
  if (count < 2) return undefined;
  const columnWidth = (column: number): number => Math.max(...items.filter((_, at) => at % count === column).map((item) => item.length));
  const pad = (item: string, column: number, row: string[]): string => {
    const comma = column < row.length - 1 ? ", " : "";
    return alignRight ? item.padStart(columnWidth(column)) + comma : (item + comma).padEnd(comma ? columnWidth(column) + comma.length : 0);
  };
  return Array.from({ length: Math.ceil(items.length / count) }, (_, row) => items.slice(row * count, (row + 1) * count).map(pad).join(""));
}
