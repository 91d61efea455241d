const HAIR = 1e-7;

/** Whether a path enters a blocked cell, or slips between two that touch at a corner. */
export function crossesWall(grid, points) {
  const isBlocked = (x, y) => !'.GS'.includes(grid[Math.floor(y)]?.[Math.floor(x)] ?? '@');
  return points.slice(1).some((b, index) => {
    const a = points[index];
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    // A path may touch a wall on one side, so it has crossed one only if it is blocked on both.
    const [sideX, sideY] = [((a.y - b.y) / length) * HAIR, ((b.x - a.x) / length) * HAIR];
    const shares = [0, 1];
    for (const axis of ['x', 'y'])
      for (let line = Math.floor(Math.min(a[axis], b[axis])) + 1; line < Math.max(a[axis], b[axis]); line++)
        shares.push((line - a[axis]) / (b[axis] - a[axis]));
    shares.sort((first, second) => first - second);
    const blockedAt = (share, side) =>
      isBlocked(a.x + (b.x - a.x) * share + side * sideX, a.y + (b.y - a.y) * share + side * sideY);
    const blockedNear = (share, side) =>
      [-1, 0, 1].some((step) => blockedAt(share + (2 * step * HAIR) / length, side));
    return (
      length > 0 &&
      shares.slice(1).some((share, before) => {
        const middle = (share + shares[before]) / 2;
        return (
          (blockedAt(middle, -1) && blockedAt(middle, 1)) ||
          (share < 1 && blockedNear(share, -1) && blockedNear(share, 1))
        );
      })
    );
  });
}
