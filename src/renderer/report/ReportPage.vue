<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import type { PageElement, ReportPreview } from '../../shared/report.ts';

const { page } = defineProps<{ page: NonNullable<ReportPreview['page']> }>();
const host = useTemplateRef('host');

const SVG = 'http://www.w3.org/2000/svg';

function build(node: PageElement | string, inSvg = false): Node {
  if (typeof node === 'string') return document.createTextNode(node);
  const isSvg = inSvg || node.tag === 'svg';
  const element = isSvg ? document.createElementNS(SVG, node.tag) : document.createElement(node.tag);
  for (const [name, value] of Object.entries(node.attributes)) element.setAttribute(name, String(value));
  for (const child of node.children) element.append(build(child, isSvg));
  return element;
}

// The HTML report's own elements and style, kept apart from the app's. The CSP allows a constructed sheet, but no <style>.
watchPostEffect(() => {
  if (!host.value) return;
  const root = host.value.shadowRoot ?? host.value.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(page.css);
  root.adoptedStyleSheets = [sheet];
  root.replaceChildren(build(page.body));
});
</script>

<template>
  <div ref="host" class="paper" />
</template>

<style scoped>
.paper {
  max-width: 840px;
  margin: 0 auto;
  overflow: hidden;
  border-radius: var(--radius);
  box-shadow:
    0 0 0 1px var(--border),
    0 2px 10px light-dark(#10182812, #00000066);
  user-select: text;
}
</style>
