import { isIPv6 } from 'node:net';
import { parse } from 'tldts';

const IPV4 = /(?<![\d.])(\d{1,3}\.\d{1,3}\.\d{1,3})\.(\d{1,3})(?!\d)/g;
const IPV6 = /(?<![\w:])[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?![\w:])/gi;
const DOTTED_NAME = /[\p{L}\d_-]+(?:\.[\p{L}\d_-]+)*/gu;

/** Spells addresses, domains and links so that nothing makes them clickable: 192.0.2[.]1, example[.]com, hxxp://. */
export function defang(text: string): string {
  return text
    .replace(/\bhttp(?=s?:\/\/)/gi, 'hxxp')
    .replace(IPV6, (address) => (isIPv6(address) ? address.replace(':', '[:]') : address))
    .replace(DOTTED_NAME, (name) => (isDomain(name) ? name.replaceAll('.', '[.]') : name))
    .replace(IPV4, '$1[.]$2');
}

const isDomain = (name: string): boolean =>
  name.includes('.') && (parse(name).isIcann === true || /\.(?:example|test|invalid|local|internal|lan)$/i.test(name));
