/** Such as 1:07.3 for a clock, and 52.318 for a short lap. */
export function clock(seconds: number, decimals: number, alwaysMinutes: boolean = false): string {
  const rounded = Number(seconds.toFixed(decimals));
  const minutes = Math.floor(rounded / 60);
  const rest = (rounded - 60 * minutes).toFixed(decimals);
  return minutes > 0 || alwaysMinutes
    ? `${minutes}:${rest.padStart(decimals > 0 ? decimals + 3 : 2, '0')}`
    : rest;
}

export function formatLapTime(seconds: number | null | undefined): string {
  return typeof seconds === 'number' ? clock(seconds, 3) : '–';
}

/** Such as "1 unit" and "1,200 units". */
export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** For each metre a second. */
export const KM_PER_HOUR = 3.6;
