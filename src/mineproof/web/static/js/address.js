// A position as text, and in the address, where a slash stands for each line break.

export function positionText({ rows, cols, mines, cells }) {
  const lines = Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
  return [...(mines === null ? [] : [`${cols}x${rows}x${mines}`]), ...lines].join("\n");
}

export const addressOf = (position) => `#analyse/${positionText(position).replaceAll("\n", "/")}`;

/** The text of an address's lines, in which a browser escapes spaces and more. */
export function textOf(lines) {
  const text = lines.join("\n");
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
