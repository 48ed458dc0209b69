import { App, type AppOptions, type ReceiverEvent } from "@slack/bolt";
import { withinTime } from "../../../common/within-time.js";
import { InFlight } from "../../in-flight.js";
import { eventId } from "./events.js";
import type { Intake } from "./intake.js";

/** Slack allows three seconds, of which the network takes its share. */
const ACKNOWLEDGE_WITHIN_MS = 2000;

/**
 * Bolt acknowledges an event before its listeners run. This waits until the request is queued or
 * its notice is posted, so that a process killed in between has promised nothing.
 */
export class QueueFirstApp extends App {
  readonly inFlight = new InFlight();
  private readonly intake: Intake;

  constructor(options: AppOptions, intake: Intake) {
    super(options);
    this.intake = intake;
  }

  override async processEvent(event: ReceiverEvent): Promise<void> {
    const work = super.processEvent({ ...event, ack: async () => {} });
    const acknowledgement = withinTime(work, ACKNOWLEDGE_WITHIN_MS).then(async () => {
      // Without it, Slack sends an event again, and tells the sender of a command that it failed.
      if (!this.intake.isUnsettled(eventId(event.body))) await event.ack();
    });
    this.inFlight.add(work);
    this.inFlight.add(acknowledgement);
    await acknowledgement;
  }
}
