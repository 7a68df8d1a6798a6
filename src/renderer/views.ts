import {
  Activity,
  ArrowLeftRight,
  Binary,
  BrainCircuit,
  GitCompareArrows,
  Waypoints,
  Server,
  ChartNoAxesColumn,
  Factory,
  FileText,
  ShieldAlert,
  LayoutDashboard,
  House,
  Briefcase,
  Library,
  Settings,
  ShieldCheck,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { Analysis } from '../shared/analysis.ts';
import type { FilterName } from './stores/filters.ts';

type Loader = () => Promise<{ default: Component }>;

export interface View {
  id: string;
  title: string;
  icon: Component;
  /** Its place in the sidebar. All but "home" and "library" need an open case, and all but its own page an analysis. */
  group: 'home' | 'Analysis' | 'Explore' | 'Respond' | 'library';
  /** Pressed after G, opens the view. */
  key: string;
  load: Loader;
  /** The shared filters that it obeys, which the header then shows. */
  filters?: FilterName[];
  when?: (analysis: Analysis) => boolean;
}

// prettier-ignore
export const VIEWS: View[] = [
  { id: 'start', title: 'Start', icon: House, group: 'home', key: 's', load: () => import('./start/StartView.vue') },
  { id: 'follow', title: 'Follow', icon: Activity, group: 'home', key: 'w', load: () => import('./following/FollowView.vue') },

  // Analysis
  { id: 'overview', title: 'Overview', icon: LayoutDashboard, group: 'Analysis', key: 'o', filters: ['types', 'time'], load: () => import('./overview/OverviewView.vue') },
  { id: 'findings', title: 'Findings', icon: ShieldAlert, group: 'Analysis', key: 'f', filters: ['types', 'time'], load: () => import('./findings/FindingsView.vue') },
  { id: 'breakdown', title: 'Attack types', icon: ChartNoAxesColumn, group: 'Analysis', key: 'b', filters: ['types', 'time'], load: () => import('./breakdown/BreakdownView.vue') },
  { id: 'scada', title: 'SCADA', icon: Factory, group: 'Analysis', key: 'i', filters: ['time'], when: (analysis) => analysis.controlLinks.length > 0, load: () => import('./scada/ScadaView.vue') },

  // Explore
  { id: 'graph', title: 'Graph', icon: Waypoints, group: 'Explore', key: 'g', filters: ['types', 'time', 'protocol', 'scope'], load: () => import('./graph/GraphView.vue') },
  { id: 'hosts', title: 'Hosts', icon: Server, group: 'Explore', key: 'h', filters: ['types', 'time', 'protocol', 'scope'], load: () => import('./tables/HostsView.vue') },
  { id: 'flows', title: 'Flows', icon: ArrowLeftRight, group: 'Explore', key: 'l', filters: ['types', 'time', 'protocol', 'scope'], load: () => import('./tables/FlowsView.vue') },
  { id: 'packets', title: 'Packets', icon: Binary, group: 'Explore', key: 'p', filters: ['types', 'time', 'protocol', 'scope'], load: () => import('./packets/PacketsView.vue') },
  { id: 'compare', title: 'Compare', icon: GitCompareArrows, group: 'Explore', key: 'd', load: () => import('./compare/CompareView.vue') },

  // Respond
  { id: 'case', title: 'Case', icon: Briefcase, group: 'Respond', key: 'c', load: () => import('./cases/CaseView.vue') },
  { id: 'report', title: 'Report', icon: FileText, group: 'Respond', key: 'r', load: () => import('./report/ReportView.vue') },

  // Library
  { id: 'cases', title: 'All cases', icon: Library, group: 'library', key: 'a', load: () => import('./cases/CasesView.vue') },
  { id: 'models', title: 'Models', icon: BrainCircuit, group: 'library', key: 'm', load: () => import('./models/ModelsView.vue') },
  { id: 'safelist', title: 'Safelist', icon: ShieldCheck, group: 'library', key: 'x', load: () => import('./safelist/SafelistView.vue') },
  { id: 'settings', title: 'Settings', icon: Settings, group: 'library', key: ',', load: () => import('./settings/SettingsView.vue') },
];

/** The right-hand panel. It is given the selected host as `hostId`. */
export const loadInspector: Loader = () => import('./inspector/HostInspector.vue');
