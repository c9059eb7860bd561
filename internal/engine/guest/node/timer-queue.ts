export interface Task {
  /** On the clock of `now`. */
  due: number;
  /** Whether the task is a reason to keep waiting. */
  referenced: boolean;
  run(): void;
}

interface Slot {
  task: Task;
  order: number;
  index: number;
}

/** A binary heap: the earliest task is first, and of those that are due together the oldest. */
const heap: Slot[] = [];
const slots = new Map<Task, Slot>();
let count = 0;

export function earliest(): Task | undefined {
  return heap[0]?.task;
}

export function anyReferenced(): boolean {
  return heap.some(({ task }) => task.referenced);
}

export function enqueue(task: Task, due: number): void {
  dequeue(task);
  task.due = due;
  const slot = { task, order: ++count, index: heap.length };
  slots.set(task, slot);
  heap.push(slot);
  settle(slot);
}

export function dequeue(task: Task): void {
  const slot = slots.get(task);
  if (!slot) return;
  slots.delete(task);
  const last = heap[heap.length - 1];
  swap(slot, last);
  heap.pop();
  if (last !== slot) settle(last);
}

function settle(slot: Slot): void {
  while (slot.index > 0 && precedes(slot, heap[(slot.index - 1) >> 1])) swap(slot, heap[(slot.index - 1) >> 1]);
  for (;;) {
    const left = heap[2 * slot.index + 1];
    const right = heap[2 * slot.index + 2];
    const child = right && precedes(right, left) ? right : left;
    if (!child || !precedes(child, slot)) return;
    swap(slot, child);
  }
}

function precedes(a: Slot, b: Slot): boolean {
  return (a.task.due - b.task.due || a.order - b.order) < 0;
}

function swap(a: Slot, b: Slot): void {
  const { index } = a;
  heap[(a.index = b.index)] = a;
  heap[(b.index = index)] = b;
}
