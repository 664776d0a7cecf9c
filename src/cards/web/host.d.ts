import type { ComponentChildren } from "preact";

import type { Results } from "./results.js";

export type Arguments = Record<string, any>;
export type Child = ComponentChildren;

/** What a card can ask of the chat, or of the dashboard. */
export interface Host {
  call<Tool extends keyof Results>(tool: Tool, args: Arguments): Promise<Results[Tool]>;
  /** For a call that changes something. */
  write<Tool extends keyof Results>(tool: Tool, args: Arguments): Promise<Results[Tool]>;
  /** Lets the model know what the user did, without starting a turn. */
  tell(text: string): void;
  /** Sends a message as the user, where the host can. */
  say?: (text: string) => Promise<void>;
}

/** What a card is given. */
export interface Shown<Reply> {
  reply: Reply;
  /** The arguments of the call that is shown. Empty if the host did not pass them on. */
  input: Arguments;
}
