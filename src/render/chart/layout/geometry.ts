export type Point = readonly [x: number, y: number];

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function grow({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** Whether a line that runs from left to right passes through the box. */
export function crosses(line: readonly Point[], box: Box): boolean {
  return line.some(([endX, endY], index) => {
    const [startX, startY] = line[index - 1] ?? [endX, endY];
    const [from, to] = [Math.max(startX, box.x), Math.min(endX, box.x + box.width)];
    if (from > to) return false;
    const slope = (endY - startY) / (endX - startX);
    const heights = Number.isFinite(slope)
      ? [from, to].map((x) => startY + (x - startX) * slope)
      : [startY, endY];
    return Math.max(...heights) >= box.y && Math.min(...heights) <= box.y + box.height;
  });
}
