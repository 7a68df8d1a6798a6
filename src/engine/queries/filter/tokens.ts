import { FilterError, type Place } from './syntax.ts';

export interface Token extends Place {
  kind: 'word' | 'quoted' | 'symbol';
  text: string;
}

// Curly quotes come with text pasted from a ticket or a chat.
const TOKEN = /["“”]([^"“”]*)(["“”]?)|(&&|\|\||[!=<>]=|[()!=<>,&|])|[^\s\p{Cf}"“”()!=<>,&|]+/gu;
const FIELD_AND_COLON = /^([a-z.-]+):/i;

/** `isField` tells "port:80" from an address such as "face:b00c::1". */
export function tokenise(text: string, isField: (name: string) => boolean): Token[] {
  const tokens: Token[] = [];
  for (const { 0: whole, 1: quoted, 2: closing, 3: symbol, index: start } of text.matchAll(TOKEN)) {
    const end = start + whole.length;
    const field = FIELD_AND_COLON.exec(whole)?.[1];
    if (quoted !== undefined) {
      if (!closing) throw new FilterError('This quote is never closed.', { start, end });
      tokens.push({ kind: 'quoted', text: quoted, start, end });
    } else if (symbol) {
      tokens.push({ kind: 'symbol', text: symbol, start, end });
    } else if (field && isField(field.toLowerCase())) {
      const colon = start + field.length;
      tokens.push({ kind: 'word', text: field, start, end: colon });
      tokens.push({ kind: 'symbol', text: ':', start: colon, end: colon + 1 });
      if (colon + 1 < end) tokens.push({ kind: 'word', text: text.slice(colon + 1, end), start: colon + 1, end });
    } else {
      tokens.push({ kind: 'word', text: whole, start, end });
    }
  }
  return tokens;
}
