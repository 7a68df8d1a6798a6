import { setTimeout } from 'node:timers/promises';
import type { Analysis, Finding } from '../../../shared/analysis.ts';
import { InputError } from '../../../shared/errors.ts';
import {
  DEFAULT_WINDOW_FLOWS,
  type FindingEvent,
  type FollowingStatus,
  type NoticeEvent,
} from '../../../shared/following.ts';
import type { JobContext } from '../../../shared/job.ts';
import { applyPreferences } from '../../../shared/safelist.ts';
import type { Checkpoint } from '../../following/checkpoint.ts';
import { FollowedFiles, noPlaces, type Places } from '../../following/followed-files.ts';
import { Ledger } from '../../following/ledger.ts';
import { LiveRecording } from '../../following/live-recording.ts';
import { TrafficWindow } from '../../following/traffic-window.ts';
import type { Analyser } from './analyser.ts';
import { Lookout } from './lookout.ts';

const POLL_MILLISECONDS = 200;
/** Resting this much longer than it worked, the analysis takes a fifth of a core. */
const REST_PER_WORK = 4;
const LEAST_REST_SECONDS = 0.4;
/** Time spent waiting for a slow reader looks like work too. */
const LONGEST_REST_SECONDS = 10;
/** A rest longer than this needs a lookout, if a flood is to be reported within 5 s. */
const UNGUARDED_REST_SECONDS = 1.5;
const SECONDS_BETWEEN_CHECKPOINTS = 15;
const LAST_READ_PACKETS = 300_000;
const NOTICES_REMEMBERED = 1000;

export interface FollowOptions extends JobContext {
  /** Where to keep what a restart needs. Without it nothing is kept. */
  state?: string;
  /** Forget what is kept there. */
  fresh?: boolean;
  /** Read what is there, and end. */
  once?: boolean;
  maxFlows?: number;
  /** The least time between updates of a finding that has only grown. */
  quietSeconds?: number;
  /** An event counts as delivered once this has resolved. */
  onEvents: (events: (FindingEvent | NoticeEvent)[]) => void | Promise<void>;
  /** The latest event of each finding that was reported before a restart. */
  onResume?: (events: FindingEvent[]) => void;
  onStatus?: (status: FollowingStatus) => void;
}

const now = (): number => performance.now() / 1000;

/** Decides when to analyse the window, report and save. */
export class Follower {
  readonly window: TrafficWindow;
  private readonly places: Places;
  private readonly analyser: Analyser;
  private readonly lookout: Lookout;
  private readonly checkpoint: Checkpoint | null;
  private readonly options: FollowOptions;
  private ledger = new Ledger();
  /** The latest analysis of the window, and its findings that the safelist leaves. */
  private latest: { analysis: Analysis; findings: Finding[] } | null = null;
  private status: FollowingStatus | null = null;
  private readonly notices: NoticeEvent[] = [];
  private readonly noticed = new Set<string>();
  private analysedPackets = 0;
  private restsUntil = 0;
  /** How many packets had been read at the lookout's latest glance and at the latest checkpoint, and when the next is due. */
  private glanced = { packets: 0, next: 0 };
  private saved: { packets: number; next: number };

  constructor(analyser: Analyser, checkpoint: Checkpoint | null, options: FollowOptions) {
    this.analyser = analyser;
    this.lookout = new Lookout(analyser);
    this.checkpoint = checkpoint;
    this.options = options;
    const stored = checkpoint?.readWindow();
    this.window = new TrafficWindow(options.maxFlows ?? DEFAULT_WINDOW_FLOWS, stored?.halves);
    this.places = stored?.places ?? noPlaces();
    this.saved = { packets: this.window.packets, next: 0 };
  }

  async resume(): Promise<void> {
    const stored = this.checkpoint?.readLedger();
    if (!stored) return;
    this.ledger = new Ledger(stored.entries);
    // After a kill, the last packets may be gone: a pipe's always are.
    if (stored.packets > this.window.packets) this.ledger.settle();
    this.options.onResume?.(stored.entries.map(({ latest }) => latest));
    await this.deliver(stored.unsent);
  }

  async followFiles(path: string): Promise<void> {
    const { signal, onProgress, once = false } = this.options;
    const notify = (text: string): void => this.notify(text);
    const files = new FollowedFiles(path, this.places, this.window, { signal, onProgress, notify, isFinished: once });
    let hasCaughtUp = false;
    while (!signal?.aborted) {
      const isAtEnd = await files.readNew();
      hasCaughtUp ||= isAtEnd;
      if (isAtEnd && once) return;
      await this.attend();
      if (isAtEnd) await setTimeout(POLL_MILLISECONDS);
    }
    if (!hasCaughtUp) return;
    // What was written during the last rest is read too, unless that is much. A busy machine reads no less of it.
    await new FollowedFiles(path, this.places, this.window, {
      packetLimit: this.window.packets + LAST_READ_PACKETS,
      notify,
      isFinished: false,
    }).readNew();
  }

  /** Does whatever is due. */
  async attend(): Promise<void> {
    const { isFull } = this.window;
    if (!isFull && now() < this.restsUntil && !(await this.isCalledEarly())) return;
    const start = now();
    await this.analyse();
    await this.report(isFull ? 0 : this.options.quietSeconds);
    if (isFull && this.window.turn()) {
      this.ledger.settle();
      this.latest = null;
      this.saveLedger([]);
    }
    if (isFull || (now() >= this.saved.next && this.window.packets > this.saved.packets)) this.saveWindow();
    const rest = Math.min(LONGEST_REST_SECONDS, Math.max(LEAST_REST_SECONDS, REST_PER_WORK * (now() - start)));
    this.restsUntil = now() + rest;
    this.window.sideRecording = rest > UNGUARDED_REST_SECONDS ? new LiveRecording() : null;
  }

  async finish(): Promise<FollowingStatus | null> {
    await this.analyse();
    await this.report(0);
    this.saveWindow();
    return this.status;
  }

  private async isCalledEarly(): Promise<boolean> {
    const { packets, sideRecording } = this.window;
    const latest = packets > this.glanced.packets && now() >= this.glanced.next && sideRecording?.soFar();
    if (!latest) return false;
    const seesFlood = await this.lookout.seesNewFlood(latest, now());
    this.glanced = { packets, next: now() + LEAST_REST_SECONDS };
    return seesFlood;
  }

  private async analyse(): Promise<void> {
    const { packets } = this.window;
    const isEdited = await this.analyser.refreshSafelist().catch((error) => {
      if (!(error instanceof InputError)) throw error;
      this.notify(`The earlier safelist stays in use. ${error.message}`);
    });
    if (isEdited && this.latest) this.adopt(this.latest.analysis);
    if (packets === this.analysedPackets) return;
    const { analysis } = await this.analyser.analyse(this.window.whole()!);
    this.adopt(analysis);
    const { capture, totals, timeline, health } = analysis;
    const { unanalysable } = health;
    if (unanalysable && !this.status?.unanalysable) this.notify(unanalysable);
    const { firstTime, lastTime } = capture;
    const { devices, flows } = totals;
    this.status = {
      packets,
      packetsInWindow: capture.packets,
      firstTime,
      lastTime,
      devices,
      flows,
      timeline,
      unanalysable,
    };
    this.options.onStatus?.(this.status);
    this.analysedPackets = packets;
  }

  private adopt(analysis: Analysis): void {
    this.latest = { analysis, findings: applyPreferences(analysis, this.analyser.preferences).analysis.findings };
  }

  private async report(quietSeconds = 0): Promise<void> {
    if (this.notices.length > 0) await this.options.onEvents(this.notices.splice(0));
    const events = this.latest ? this.ledger.update(this.latest.findings, quietSeconds) : [];
    if (events.length > 0) this.saveLedger(events);
    await this.deliver(events);
  }

  private async deliver(events: FindingEvent[]): Promise<void> {
    if (events.length === 0) return;
    await this.options.onEvents(events);
    this.saveLedger([]);
  }

  private notify(text: string): void {
    if (this.noticed.has(text)) return;
    if (this.noticed.size >= NOTICES_REMEMBERED) this.noticed.clear();
    this.noticed.add(text);
    this.notices.push({ event: 'notice', text });
  }

  private saveLedger(unsent: FindingEvent[]): void {
    this.checkpoint?.saveLedger({ entries: this.ledger.entries, unsent, packets: this.window.packets });
  }

  private saveWindow(): void {
    this.checkpoint?.saveWindow(this.window.halves(), this.places);
    this.saved = { packets: this.window.packets, next: now() + SECONDS_BETWEEN_CHECKPOINTS };
  }
}
