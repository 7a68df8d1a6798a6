// The choices that make a report, the same in the app and the CLI.

export interface FormatInfo {
  label: string;
  audience: 'people' | 'machines';
  extension: string;
  description: string;
  binary?: true;
  /** The most that its destination takes. We count UTF-8 bytes, which is never fewer than characters. */
  limit?: number;
}

const formats = {
  pdf: { label: 'PDF', audience: 'people', extension: 'pdf', description: 'To print or attach', binary: true },
  html: { label: 'HTML', audience: 'people', extension: 'html', description: 'One self-contained page' },
  markdown: { label: 'Markdown', audience: 'people', extension: 'md', description: 'GitHub and GitLab', limit: 65_536 },
  jira: {
    label: 'Jira wiki markup',
    audience: 'people',
    extension: 'txt',
    description: 'Jira Data Center and REST v2',
    limit: 32_767,
  },
  adf: { label: 'Jira ADF', audience: 'people', extension: 'json', description: 'Jira Cloud REST v3', limit: 32_767 },
  servicenow: {
    label: 'ServiceNow',
    audience: 'people',
    extension: 'txt',
    description: 'Plain text; its first line is the short description',
    limit: 4000,
  },
  template: {
    label: 'Your template',
    audience: 'people',
    extension: 'txt',
    description: 'A Liquid template of your own',
  },
  json: {
    label: 'JSON',
    audience: 'machines',
    extension: 'json',
    description: 'The whole report, with a published schema',
  },
  csv: { label: 'CSV', audience: 'machines', extension: 'csv', description: 'A row for each finding' },
  stix: {
    label: 'STIX 2.1',
    audience: 'machines',
    extension: 'json',
    description: 'Indicators only for confirmed findings',
  },
  ocsf: { label: 'OCSF', audience: 'machines', extension: 'json', description: 'A Detection Finding for each finding' },
  misp: {
    label: 'MISP event',
    audience: 'machines',
    extension: 'json',
    description: 'Unpublished, for your organisation only',
  },
  thehive: {
    label: 'TheHive alert',
    audience: 'machines',
    extension: 'json',
    description: 'For the alert API of TheHive 5',
  },
  bundle: {
    label: 'Evidence bundle',
    audience: 'machines',
    extension: 'zip',
    description: "The report, each finding's packets, and their hashes",
    binary: true,
  },
} satisfies Record<string, FormatInfo>;

export type ReportFormat = keyof typeof formats;
export const REPORT_FORMATS: Record<ReportFormat, FormatInfo> = formats;
export const FORMAT_NAMES = Object.keys(formats) as ReportFormat[];

export const REPORT_SECTIONS = {
  summary: 'Summary',
  actions: 'What to do',
  pictures: 'Pictures',
  who: 'Who',
  evidence: 'Evidence',
  timeline: 'Timeline',
  impact: 'Impact',
  notes: 'Verdicts and notes',
  techniques: 'ATT&CK',
  containment: 'Containment rules',
  scada: 'Control system',
  context: 'Also seen',
  limits: 'Limits of the capture',
  reproduce: 'Reproduce',
} as const;
export type ReportSection = keyof typeof REPORT_SECTIONS;
export const SECTION_NAMES = Object.keys(REPORT_SECTIONS) as ReportSection[];

export interface ReportOptions {
  format: ReportFormat;
  /** All when absent. */
  sections?: ReportSection[];
  /** The ids of the findings to report; all when absent. */
  findings?: string[];
  defang?: boolean;
  pseudonymise?: boolean;
}

/** An HTML or SVG element. Its strings are always text, so that one serialiser does all the escaping. */
export interface PageElement {
  tag: string;
  attributes: Record<string, string | number>;
  children: (PageElement | string)[];
}

export interface ReportPreview {
  /** How it will read, for formats that people read. */
  page: { body: PageElement; css: string } | null;
  /** The start of what will be written, for text formats. */
  source: string | null;
  /** Null for binary formats, which are not made until they are saved. */
  bytes: number | null;
  /** Whether detail was left out to fit the destination. */
  shortened: boolean;
  findings: number;
  fileName: string;
}

export const RULE_LANGUAGES = { openflow: 'OpenFlow', nftables: 'nftables', suricata: 'Suricata' } as const;
export type RuleLanguage = keyof typeof RULE_LANGUAGES;
