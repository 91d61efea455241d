/** Draws one sprite in a square from -1 to 1, facing +x. */
export type Artwork = (pen: CanvasRenderingContext2D) => void;

/** The corners of a sprite in the atlas, each packed as two 16-bit fractions. */
export type Sprite = readonly [number, number, number, number];

const CELL = 128;
const CELLS_ACROSS = 8;
/** Keeps a sprite's neighbours out of its smaller mipmaps. */
const GUTTER = 8;

const artworks: Artwork[] = [];

/** Magenta in an artwork takes the colour that the sprite is drawn with. */
export function tint(brightness: number = 1, whiteness: number = 0): string {
  const key = 255 * (brightness * (1 - whiteness) + whiteness);
  return `rgb(${key} ${255 * whiteness} ${key})`;
}

/** `span` is the share of the cell's width that the sprite shows. */
export function defineSprite(artwork: Artwork, span: number = 1): Sprite {
  const index = artworks.push(artwork) - 1;
  const corner = (across: number, down: number): number => {
    const fraction = (cell: number, side: number): number =>
      Math.round((((cell + 0.5) * CELL + side * (CELL / 2 - GUTTER)) / (CELL * CELLS_ACROSS)) * 65535);
    const [column, row] = [index % CELLS_ACROSS, Math.floor(index / CELLS_ACROSS)];
    return (fraction(column, across * span) | (fraction(row, down) << 16)) >>> 0;
  };
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export function paintAtlas(): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = CELL * CELLS_ACROSS;
  const pen = canvas.getContext('2d', { willReadFrequently: true })!;
  const scale = CELL / 2 - GUTTER;
  artworks.forEach((artwork, index) => {
    pen.save();
    pen.translate(((index % CELLS_ACROSS) + 0.5) * CELL, (Math.floor(index / CELLS_ACROSS) + 0.5) * CELL);
    pen.scale(scale, scale);
    pen.lineJoin = pen.lineCap = 'round';
    artwork(pen);
    pen.restore();
  });
  return canvas;
}

/** Fills an SVG path. */
export function fillPath(pen: CanvasRenderingContext2D, path: string, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill(new Path2D(path));
}

export function stroke(pen: CanvasRenderingContext2D, path: string, style: string, width: number): void {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke(new Path2D(path));
}

export function circlePath(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;
}
