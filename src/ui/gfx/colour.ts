/** Red, green, blue and alpha bytes in the order that a vertex holds them. */
export type Colour = number;

export function colour(hex: string, alpha: number = 1): Colour {
  const rgb = Number.parseInt(hex.slice(1), 16);
  return faded((rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16), alpha);
}

/** The same colour at another opacity. */
export function faded(base: Colour, alpha: number): Colour {
  return ((base & 0xffffff) | (Math.round(alpha * 255) << 24)) >>> 0;
}

export function mixed(from: Colour, to: Colour, share: number): Colour {
  let result = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const [a, b] = [(from >>> shift) & 255, (to >>> shift) & 255];
    result |= Math.round(a + (b - a) * share) << shift;
  }
  return result >>> 0;
}

export function css(value: Colour): string {
  return `rgb(${value & 255} ${(value >> 8) & 255} ${(value >> 16) & 255} / ${(value >>> 24) / 255})`;
}
