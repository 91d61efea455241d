export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'> & {
  altGraph: boolean;
};

export type KeyMeaning =
  | { kind: 'held'; code: string }
  | { kind: 'group'; number: number; assign: boolean }
  /** As shortcuts are named. The first of these that is one counts. */
  | { kind: 'shortcut'; names: string[] };

/** AZERTY has its Q under a pan key and its minus under a digit, so these two also go by their places. */
const BY_PLACE: Record<string, string> = { KeyQ: 'Q', Minus: '-' };

/** Digits and the pan keys go by their place on the keyboard, and shortcuts by what they type. */
export function meaningOf({ key, code, ctrlKey, metaKey, shiftKey, altKey, altGraph }: KeyPress): KeyMeaning {
  // Many layouts need AltGr or Option for brackets, and Windows reports AltGr as Ctrl+Alt.
  if (altKey || altGraph) return { kind: 'shortcut', names: /^[^\p{L}\p{N}\s]$/u.test(key) ? [key] : [] };
  const control = ctrlKey || metaKey;
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
  if (digit) return { kind: 'group', number: Number(digit[1]), assign: control || shiftKey };
  const name = key.length === 1 ? key.toUpperCase() : key;
  if (control) return { kind: 'shortcut', names: [`Ctrl+${shiftKey ? 'Shift+' : ''}${name}`] };
  if (/^(Key[WASD]|Arrow)/.test(code)) return { kind: 'held', code };
  return { kind: 'shortcut', names: code in BY_PLACE ? [name, BY_PLACE[code]] : [name] };
}
