import { computed, ref, watch, type Ref } from 'vue';

export const ROW_HEIGHT = 28;
export const HEADER_HEIGHT = 30;
/** Browsers lay out no element much taller, least of all on a dense screen. */
const MAX_TRAVEL = 8_000_000;

interface Scrolling {
  /** How far the rows are scrolled, in pixels of the full list. */
  offset: Ref<number>;
  /** How far the element itself can scroll. */
  travel: Readonly<Ref<number>>;
  moveTo(offset: number): void;
  onScroll(): void;
  onWheel(event: WheelEvent): void;
}

/** For a list too long for the browser, the scroll bar moves in proportion, while wheel and keys still move by rows. */
export function useScrolling(element: Readonly<Ref<HTMLElement | null>>, overflow: Readonly<Ref<number>>): Scrolling {
  const offset = ref(0);
  const travel = computed(() => Math.min(overflow.value, MAX_TRAVEL));
  const scale = computed(() => overflow.value / travel.value || 1);

  function moveTo(target: number): void {
    offset.value = Math.max(0, Math.min(target, overflow.value));
    if (element.value) element.value.scrollTop = offset.value / scale.value;
  }

  function onScroll(): void {
    const { scrollTop } = element.value!;
    const isOwnMove = scale.value > 1 && Math.abs(scrollTop - offset.value / scale.value) <= 1;
    if (!isOwnMove) offset.value = Math.min(Math.round(scrollTop * scale.value), overflow.value);
  }

  function onWheel(event: WheelEvent): void {
    if (scale.value === 1 || event.ctrlKey) return;
    event.preventDefault();
    moveTo(offset.value + event.deltaY);
  }

  watch(overflow, () => moveTo(offset.value), { flush: 'post' });
  return { offset, travel, moveTo, onScroll, onWheel };
}
