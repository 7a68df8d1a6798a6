import type { Component } from 'vue';

export interface MenuItem {
  label: string;
  run: () => unknown;
  icon?: Component;
  keys?: string;
  disabled?: boolean;
  /** Draws a line above the item. */
  separated?: boolean;
}
