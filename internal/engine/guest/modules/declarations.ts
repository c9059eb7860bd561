/** The top-level declarations of one module that wait to be needed. Those that run do so in the order of the source. */
export class Declarations {
  #initialisers: (() => void)[] = [];
  /** Sets of declarations, a bit for each. */
  #needed = 0n;
  #started = 0n;
  #running = Infinity;
  #failure?: { error: unknown };

  add(initialise: () => void): void {
    this.#initialisers.push(initialise);
    if (this.#needed) this.need(0n);
  }

  /** A cycle of imports may ask for declarations below the one that is running. They have to wait for their turn. */
  need(declarations: bigint): void {
    if (this.#failure) throw this.#failure.error;
    this.#needed |= declarations;
    for (let due: bigint; (due = this.#needed & ~this.#started); ) {
      const first = due & -due;
      const index = first.toString(2).length - 1;
      if (index >= Math.min(this.#running, this.#initialisers.length)) return;
      this.#started |= first;
      this.#run(index);
    }
  }

  #run(index: number): void {
    const initialise = this.#initialisers[index];
    const outer = this.#running;
    this.#running = index;
    try {
      initialise?.();
    } catch (error) {
      this.#failure = { error };
      throw error;
    } finally {
      this.#running = outer;
    }
  }
}
