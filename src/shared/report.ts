// The choices that make a report, the same in the app and the CLI.

export interface FormatInfo {
  label: string;
  extension: string;
  description: string;
  binary?: true;
  /** Whether it holds the document that people read, whose sections can be chosen. */
  sections?: true;
  pictures?: true;
  /** The most that its destination takes. We count UTF-8 bytes, which is never fewer than characters. */
  limit?: number;
}

const formats = {
  pdf: {
    label: 'PDF',
    sections: true,
    pictures: true,
    extension: 'pdf',
    description: 'To print or attach',
    binary: true,
  },
  html: { label: 'HTML', sections: true, pictures: true, extension: 'html', description: 'One self-contained page' },
  markdown: { label: 'Markdown', sections: true, extension: 'md', description: 'GitHub and GitLab', limit: 65_536 },
  jira: {
    label: 'Jira wiki markup',
    sections: true,
    extension: 'txt',
    description: 'Jira Data Center and REST v2',
    limit: 32_767,
  },
  adf: { label: 'Jira ADF', sections: true, extension: 'json', description: 'Jira Cloud REST v3', limit: 32_767 },
  servicenow: {
    label: 'ServiceNow',
    sections: true,
    extension: 'txt',
    description: 'Plain text; its first line is the short description',
    limit: 4000,
  },
  template: {
    label: 'Your template',
    extension: 'txt',
    description: 'A Liquid template of your own',
  },
  json: {
    label: 'JSON',
    extension: 'json',
    description: 'The whole report, with a published schema',
  },
  csv: { label: 'CSV', extension: 'csv', description: 'A row for each finding' },
  stix: {
    label: 'STIX 2.1',
    extension: 'json',
    description: 'Indicators only for confirmed findings',
  },
  ocsf: { label: 'OCSF', extension: 'json', description: 'A Detection Finding for each finding' },
  misp: {
    label: 'MISP event',
    sections: true,
    extension: 'json',
    description: 'Unpublished, for your organisation only',
  },
  thehive: {
    label: 'TheHive alert',
    sections: true,
    extension: 'json',
    description: 'For the alert API of TheHive 5',
  },
  bundle: {
    label: 'Evidence bundle',
    sections: true,
    pictures: true,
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
  notes: 'Notes',
  techniques: 'ATT&CK',
  containment: 'Containment',
  scada: 'Control system',
  context: 'Also seen',
  limits: 'Limits',
  reproduce: 'Reproduce',
} as const;
export type ReportSection = keyof typeof REPORT_SECTIONS;
export const SECTION_NAMES = Object.keys(REPORT_SECTIONS) as ReportSection[];

export interface ReportOptions {
  format: ReportFormat;
  /** All when absent. */
  sections?: ReportSection[];
  /** The findings to report, by id or as "F2"; all when absent. */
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
