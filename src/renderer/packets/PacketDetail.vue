<script setup lang="ts">
import { ChevronRight, X } from '@lucide/vue';
import { TreeItem, TreeRoot } from 'reka-ui';
import { computed, ref, shallowRef, watch } from 'vue';
import { safeText } from '../../shared/format.ts';
import type { PacketField } from '../../shared/packets.ts';
import { analysisRef } from '../explore/criteria.ts';
import { call } from '../ipc.ts';
import { ErrorState, UiIconButton } from '../ui/index.ts';
import { useLatest } from '../ui/use-latest.ts';
import HexDump from './HexDump.vue';

interface Branch extends Omit<PacketField, 'children'> {
  /** The same in every packet of this make, so that what is open stays open. */
  key: string;
  children?: Branch[];
}

const { number } = defineProps<{ number: number }>();
defineEmits<{ close: [] }>();
const { value: detail, error } = useLatest(
  () => number,
  () => call('packets.detail', { ...analysisRef(), number }),
);

function branches(fields: PacketField[], path = ''): Branch[] {
  return fields.map(({ children, ...field }, index) => {
    const key = `${path}/${index} ${field.label}`;
    return { ...field, key, children: children.length ? branches(children, key) : undefined };
  });
}

const tree = computed(() => branches(detail.value?.layers ?? []));
const expanded = ref<string[]>([]);
const marked = shallowRef<Branch | null>(null);

watch(tree, (layers) => {
  marked.value = null;
  const innermost = layers.findLast(({ children }) => children);
  if (innermost && !layers.some(({ key }) => expanded.value.includes(key)))
    expanded.value = [...expanded.value, innermost.key];
});

/** Marks the narrowest field that holds a byte, and opens the way to it. */
function markByte(offset: number, fields = tree.value): void {
  const field = fields.findLast(({ start, end }) => offset >= start && offset < end);
  if (!field) return;
  marked.value = field;
  if (!field.children) return;
  expanded.value = [...new Set(expanded.value).add(field.key)];
  markByte(offset, field.children);
}
</script>

<template>
  <section class="packet-detail" :aria-label="`Frame ${number}`">
    <ErrorState v-if="error" title="The packet cannot be read" :error="error" />
    <template v-else-if="detail">
      <TreeRoot
        v-slot="{ flattenItems }"
        v-model:expanded="expanded"
        class="fields small"
        aria-label="Fields"
        :items="tree"
        :get-key="(field) => field.key"
      >
        <TreeItem
          v-for="item in flattenItems"
          v-slot="{ isExpanded }"
          :key="item._id"
          v-bind="item.bind"
          class="field row"
          :class="{ marked: marked?.key === item.value.key }"
          :style="{ paddingLeft: `${item.level * 16 - 8}px` }"
          @focus="marked = item.value"
        >
          <ChevronRight
            :size="12"
            class="muted"
            :class="{ open: isExpanded, leaf: !item.hasChildren }"
            aria-hidden="true"
          />
          <span :class="item.level === 1 ? 'layer' : 'label muted'">{{ safeText(item.value.label) }}</span>
          <bdi class="truncate" :class="{ muted: item.level === 1 }" :title="safeText(item.value.value)">{{
            safeText(item.value.value)
          }}</bdi>
        </TreeItem>
      </TreeRoot>
      <HexDump v-if="detail.bytes.length" :bytes="detail.bytes" :marked="marked" @pick="markByte" />
    </template>
    <span class="close"><UiIconButton :icon="X" label="Close the packet" small @click="$emit('close')" /></span>
  </section>
</template>

<style scoped>
.packet-detail {
  position: relative;
  display: flex;
  flex: none;
  height: 44%;
  border-top: 1px solid var(--border-strong);
}
.fields {
  flex: 1;
  min-width: 0;
  padding: var(--space-1) 0;
  overflow: auto;
}
.field {
  gap: 6px;
  height: 22px;
  padding-right: var(--space-2);
  white-space: nowrap;
  cursor: default;
}
.field:hover {
  background: var(--hover);
}
.field.marked {
  background: var(--selected);
}
.layer {
  font-weight: 600;
}
.label {
  flex: none;
  min-width: 160px;
}
.open {
  rotate: 90deg;
}
.leaf {
  visibility: hidden;
}
.close {
  position: absolute;
  top: var(--space-1);
  right: var(--space-3);
}
</style>
