import type { PageElement } from '../../shared/report.ts';

type Child = PageElement | string | false | null | undefined;

const VOID_TAGS = new Set(['meta', 'img', 'col']);

export function element(
  tag: string,
  attributes: PageElement['attributes'] = {},
  ...children: (Child | Child[])[]
): PageElement {
  return {
    tag,
    attributes,
    children: children.flat().filter((child): child is PageElement | string => Boolean(child)),
  };
}

export const escapeHtml = (text: string): string =>
  text.replace(
    /[&<>"']/g,
    (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' })[character] ?? '&#39;',
  );

/** HTML or SVG. */
export function serialise(node: PageElement | string): string {
  if (typeof node === 'string') return escapeHtml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeHtml(String(value))}"`);
  const opening = `<${node.tag}${attributes.join('')}>`;
  return VOID_TAGS.has(node.tag) ? opening : `${opening}${node.children.map(serialise).join('')}</${node.tag}>`;
}

export function mapText(node: PageElement, change: (text: string) => string): PageElement {
  return {
    ...node,
    children: node.children.map((child) => (typeof child === 'string' ? change(child) : mapText(child, change))),
  };
}
