export interface StreamEvent {
  type: string;
  message?: unknown;
  error?: unknown;
  [detail: string]: unknown;
}

/** The events of one answer of a model. A "done" or "error" event ends it, and holds the whole message. */
export class AssistantMessageEventStream {
  #events: StreamEvent[] = [];
  #isOver = false;
  #changed = Promise.withResolvers<void>();
  #result = Promise.withResolvers<unknown>();

  push(event: StreamEvent): void {
    if (this.#isOver) return;
    this.#events.push(event);
    if (event.type === "done" || event.type === "error") this.end(event.type === "done" ? event.message : event.error);
    this.#wake();
  }

  end(result?: unknown): void {
    this.#isOver = true;
    this.#result.resolve(result);
    this.#wake();
  }

  result(): Promise<unknown> {
    return this.#result.promise;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<StreamEvent> {
    while (this.#events.length > 0 || !this.#isOver) {
      const next = this.#events.shift();
      if (next) yield next;
      else await this.#changed.promise;
    }
  }

  #wake(): void {
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }
}

export const createAssistantMessageEventStream = (): AssistantMessageEventStream => new AssistantMessageEventStream();
