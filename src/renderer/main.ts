import '@fontsource-variable/inter/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/patterns.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import AppShell from './shell/AppShell.vue';

createApp(AppShell).use(createPinia()).mount('#app');
