// Markdown becomes elements and text nodes, never HTML. Links and images are spelled out, so nothing is fetched.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { h, type VNodeChild } from 'vue';

/** A note may come from an imported case, and crafted Markdown takes quadratic time to parse. */
const LONGEST_PARSED = 20_000;
const DEEPEST = 20;

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'h3',
  blockquote: 'blockquote',
  listItem: 'li',
  emphasis: 'em',
  strong: 'strong',
};

function render(node: Nodes, source: string, depth: number): VNodeChild {
  const children = (): VNodeChild[] =>
    'children' in node ? node.children.map((child) => render(child, source, depth + 1)) : [];
  const asTyped = (): string => source.slice(node.position?.start.offset, node.position?.end.offset);
  if (depth > DEEPEST) return asTyped();
  switch (node.type) {
    case 'root':
      return children();
    case 'text':
      return node.value;
    case 'break':
      return h('br');
    case 'thematicBreak':
      return h('hr');
    case 'inlineCode':
      return h('code', node.value);
    case 'code':
      return h('pre', node.value);
    case 'list':
      return h(node.ordered ? 'ol' : 'ul', { start: node.start }, children());
    default: {
      const tag = TAGS[node.type];
      return tag ? h(tag, children()) : asTyped();
    }
  }
}

export function renderMarkdown(text: string): VNodeChild {
  return text.length > LONGEST_PARSED ? h('p', text) : render(fromMarkdown(text), text, 0);
}
