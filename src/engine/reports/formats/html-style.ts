import { SEVERITY_COLOURS } from '../../../shared/colours.ts';
import { PALETTE, TLP_COLOURS } from '../palette.ts';

const { ink, muted, rule, wash, warning, warningWash } = PALETTE;

/** Scoped to the report's own element, so that the app can show it inside its window. */
export const REPORT_CSS = `
.report { box-sizing: border-box; max-width: 840px; margin: 0 auto; padding: 44px 52px 56px; background: #fff; color: ${ink};
  font: 14px/1.55 'Inter Variable', Inter, system-ui, 'Segoe UI', Roboto, sans-serif; overflow-wrap: anywhere; color-scheme: light; }
.masthead { display: flex; align-items: center; gap: 10px; color: ${muted}; font-size: 12px; }
.masthead img { max-height: 32px; max-width: 160px; }
.byline { flex: 1; }
.badge { padding: 2px 9px; border-radius: 4px; color: #fff; font-size: 11px; font-weight: 600; letter-spacing: 0.05em; white-space: nowrap; }
${Object.entries(SEVERITY_COLOURS.light)
  .map(([severity, colour]) => `[data-severity='${severity}'] { background: ${colour}; }`)
  .join('\n')}
${Object.entries(TLP_COLOURS)
  .map(([tlp, colour]) => `[data-tlp='${tlp}'] { background: #000; color: ${colour}; }`)
  .join('\n')}
h1 { margin: 20px 0 16px; font-size: 24px; font-weight: 650; line-height: 1.25; letter-spacing: -0.015em; }
h2 { margin: 28px 0 8px; padding-top: 16px; border-top: 1px solid ${rule}; font-size: 16px; font-weight: 650; line-height: 1.35; }
h3 { margin: 18px 0 4px; color: ${muted}; font-size: 11px; font-weight: 650; letter-spacing: 0.06em; text-transform: uppercase; }
p, ul, ol, dl { margin: 8px 0; }
ul, ol { padding-left: 22px; }
li { margin: 4px 0; }
li::marker, dt { color: ${muted}; }
strong { font-weight: 600; }
dl { display: grid; grid-template-columns: minmax(104px, max-content) 1fr; gap: 4px 16px; }
dd { margin: 0; }
table { width: 100%; margin: 8px 0; border-collapse: collapse; table-layout: fixed; font-size: 12.5px; line-height: 1.45; }
th, td { padding: 7px 10px 7px 0; border-bottom: 1px solid ${rule}; text-align: left; vertical-align: top; }
th { color: ${muted}; font-size: 11.5px; font-weight: 500; }
tr:last-child td { border-bottom: 0; }
code, pre { font: 12px/1.5 ui-monospace, 'SF Mono', Consolas, 'DejaVu Sans Mono', monospace; }
pre { margin: 8px 0; padding: 10px 14px; border-radius: 6px; background: ${wash}; white-space: pre-wrap; }
.warning { padding: 8px 14px; border-left: 3px solid ${warning}; background: ${warningWash}; }
figure { margin: 16px 0 22px; break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; }
figcaption { margin-top: 8px; color: ${muted}; font-size: 12px; }
@media (max-width: 600px) { .report { padding: 20px; } }
@media print { .report { padding: 0; print-color-adjust: exact; } h2, h3 { break-after: avoid; } }
`;
