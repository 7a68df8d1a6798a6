import { z } from 'zod';
import { ATTACK_TYPES } from './attack-types.ts';
import { canonicalDomain, canonicalService } from './identifiers.ts';
import { RULE_SIDES } from './case-terms.ts';
import { addressSchema, rangeSchema, spelledAs } from './settings-schema.ts';

/** A rule hides the findings that meet all of its conditions. */
export const ruleDraftSchema = z
  .strictObject({
    device: addressSchema.optional(),
    range: rangeSchema.optional(),
    side: z.enum(RULE_SIDES).default('source').describe('The part that the device or range plays in the finding'),
    domain: spelledAs(canonicalDomain, 'a domain such as example.com').optional(),
    service: spelledAs(canonicalService, 'a service such as tcp/443, 443 or RTSP').optional(),
    type: z.enum(ATTACK_TYPES).optional(),
    reason: z.string().trim().min(1, 'a rule needs a reason').max(1000),
  })
  .refine(
    (rule) => rule.device ?? rule.range ?? rule.domain ?? rule.service ?? rule.type,
    'a rule needs a device, range, domain, service or type',
  );

export const ruleSchema = ruleDraftSchema.safeExtend({
  id: z.string().min(1).max(100),
  author: z.string().max(300),
  time: z.number(),
});

export type RuleDraft = z.input<typeof ruleDraftSchema>;
export type SafelistRule = z.infer<typeof ruleSchema>;
