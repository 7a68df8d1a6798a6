import { BARE_VALUE, FIELDS, unknownField, type Field } from './fields.ts';
import { FilterError, type Expression, type Side } from './syntax.ts';
import { tokenise, type Token } from './tokens.ts';
import type { Comparison, Vocabulary } from './values.ts';

const MAX_DEPTH = 50;
const MAX_LENGTH = 4000;
const SIDES = new Map<string, Side>([
  ['src', 'source'],
  ['dst', 'destination'],
]);
const AND = ['and', '&&', '&'];
const OR = ['or', '||', '|'];
const NOT = ['not', '!'];
const OPERATORS = [':', '=', '==', '!=', '<', '<=', '>', '>='];

/** Throws a `FilterError` that points at the mistake. "not" binds tightest, then "and", then "or". */
export function parseFilter(text: string, vocabulary: Vocabulary): Expression {
  if (text.length > MAX_LENGTH) {
    throw new FilterError(`A filter holds up to ${MAX_LENGTH} characters.`, { start: MAX_LENGTH, end: text.length });
  }
  const tokens = tokenise(text, (name) => FIELDS.has(name) || SIDES.has(name));
  return tokens.length ? new Parser(tokens, vocabulary).whole() : { kind: 'and', parts: [] };
}

class Parser {
  private readonly tokens: Token[];
  private readonly vocabulary: Vocabulary;
  private at = 0;

  constructor(tokens: Token[], vocabulary: Vocabulary) {
    this.tokens = tokens;
    this.vocabulary = vocabulary;
  }

  whole(): Expression {
    const expression = this.alternatives(0);
    if (this.next) throw new FilterError('This bracket closes nothing.', this.next);
    return expression;
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  /** The next token as a keyword, which a quoted text never is. */
  private get keyword(): string {
    return this.next && this.next.kind !== 'quoted' ? this.next.text.toLowerCase() : '';
  }

  private take(keywords: string[]): Token | undefined {
    return keywords.includes(this.keyword) ? this.tokens[this.at++] : undefined;
  }

  private alternatives(depth: number): Expression {
    const parts = [this.conjunction(depth)];
    while (this.take(OR)) parts.push(this.conjunction(depth));
    return parts.length > 1 ? { kind: 'or', parts } : parts[0];
  }

  private conjunction(depth: number): Expression {
    const parts = [this.operand(depth)];
    while (this.take(AND) || (this.next && ![...OR, ')'].includes(this.keyword))) parts.push(this.operand(depth));
    return parts.length > 1 ? { kind: 'and', parts } : parts[0];
  }

  private operand(depth: number): Expression {
    const previous = this.tokens[this.at - 1];
    if (depth > MAX_DEPTH) throw new FilterError(`A filter can nest ${MAX_DEPTH} levels deep at most.`, previous);
    if (!this.next) throw new FilterError(`A condition must follow "${previous.text}".`, previous);
    if (this.take(NOT)) return { kind: 'not', part: this.operand(depth + 1) };
    const bracket = this.take(['(']);
    if (!bracket) return this.condition(this.next);
    const inner = this.alternatives(depth + 1);
    if (!this.take([')'])) throw new FilterError('This bracket is never closed.', bracket);
    return inner;
  }

  private condition(first: Token): Expression {
    if (!this.isValue()) throw new FilterError(`A condition must come before "${first.text}".`, first);
    const side = SIDES.get(this.keyword);
    if (side) this.at++;
    const field = FIELDS.get(this.keyword);
    const name = field ? this.tokens[this.at++] : first;
    if (side && field && !field.sided) {
      throw new FilterError(`"${first.text}" goes with host, net, mac, name or port.`, name);
    }
    if (side || field) return this.comparison(field ?? BARE_VALUE, name, side ?? 'either');
    const expression = this.values(BARE_VALUE, name, 'either', '=');
    if (OPERATORS.includes(this.keyword)) throw unknownField(first);
    return expression;
  }

  private comparison(field: Field, name: Token, side: Side): Expression {
    let operator = this.take(OPERATORS);
    if (operator?.text === ':') operator = this.take(OPERATORS);
    const ordering = operator && /[<>]/.test(operator.text) ? operator : undefined;
    if (ordering && !field.ordered) {
      throw new FilterError(`"${name.text}" cannot be compared with ${ordering.text}. Use = or !=.`, ordering);
    }
    const expression = this.values(field, name, side, (ordering?.text ?? '=') as Comparison);
    return operator?.text === '!=' ? { kind: 'not', part: expression } : expression;
  }

  private values(field: Field, name: Token, side: Side, comparison: Comparison): Expression {
    const parts: Expression[] = [];
    do {
      if (!this.isValue()) {
        const place = { start: name.start, end: this.tokens[this.at - 1].end };
        throw new FilterError(`A value is missing after this, such as ${field.example}.`, place);
      }
      const token = this.value();
      if (parts.length && comparison !== '=') {
        throw new FilterError(`${comparison} takes one value. Write numbers without commas.`, token);
      }
      parts.push(field.read({ token, side, comparison, vocabulary: this.vocabulary }));
    } while (this.take([',']));
    return parts.length > 1 ? { kind: 'or', parts } : parts[0];
  }

  /** Joins "2024-03-01 14:05:30 UTC" and "1.5 MB", as the app itself writes them, into one value. */
  private value(): Token {
    let token = this.tokens[this.at++];
    for (let next = this.next; next?.kind === 'word'; next = this.next) {
      const isTime = /\d-\d\d-\d\d \d\d?:\d\d|:[\d.]+ UTC$/.test(`${token.text.slice(-10)} ${next.text}`);
      const isSize = /^[\d.]+ [kmgt]?b$/i.test(`${token.text} ${next.text}`);
      if (!isSize && !(isTime && /^(\d\d?:|UTC$)/.test(next.text))) break;
      token = { ...token, text: token.text + (isSize ? '' : ' ') + next.text, end: next.end };
      this.at++;
    }
    return token;
  }

  private isValue(): boolean {
    return this.next !== undefined && this.next.kind !== 'symbol' && ![...AND, ...OR, ...NOT].includes(this.keyword);
  }
}
