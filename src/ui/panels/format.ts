/** Such as 1:07.3 for a clock, and 52.318 for a short lap. */
export function clock(seconds: number, decimals: number, alwaysMinutes: boolean = false): string {
  const rounded = Number(seconds.toFixed(decimals));
  const minutes = Math.floor(rounded / 60);
  const rest = (rounded - 60 * minutes).toFixed(decimals);
  return minutes > 0 || alwaysMinutes
    ? `${minutes}:${rest.padStart(decimals > 0 ? decimals + 3 : 2, '0')}`
    : rest;
}

export function lapTime(seconds: number | null | undefined): string {
  return typeof seconds === 'number' ? clock(seconds, 3) : '–';
}
