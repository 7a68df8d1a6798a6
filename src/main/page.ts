import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol } from 'electron';

const SCHEME = 'gct';

/** Set by `npm run dev`, and never heeded by an installed app. */
export const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;
export const pageUrl = `${devServer ?? `${SCHEME}://app`}/`;

export const isPageUrl = (url: string): boolean => url.startsWith(pageUrl);

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  // The graph's icons and its PNG export are drawn in the page.
  "img-src 'self' data: blob:",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Serves the built page. Unlike file://, this origin reaches nothing else on the disk. */
export function servePageFiles(): void {
  const root = join(import.meta.dirname, '../renderer');
  protocol.handle(SCHEME, async ({ url }) => {
    // The URL parser has resolved every `..`, and nothing is decoded after it.
    const { pathname } = new URL(url);
    const file = join(root, pathname === '/' ? 'index.html' : pathname);
    const content = await readFile(file).catch(() => null);
    return new Response(content, {
      status: content ? 200 : 404,
      headers: {
        'Content-Type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
        'Content-Security-Policy': CONTENT_SECURITY_POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    });
  });
}
