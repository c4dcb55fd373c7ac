// A position as text, and in the address, where a slash stands for each line break.

export function positionText({ rows, cols, mines, cells }) {
  const lines = Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
  return [...(mines === null ? [] : [`${cols}x${rows}x${mines}`]), ...lines].join("\n");
}

export const addressOf = (position) => `#analyse/${positionText(position).replaceAll("\n", "/")}`;
