import type { Budget } from "./budget.js";

/** Says what was asked. Its parts are compared with `===`, so objects count by identity. */
export type Key = readonly unknown[];

/** A trie. Most nodes have one child, which needs no map. */
interface Node {
  value: unknown;
  firstPart: unknown;
  first: Node | undefined;
  others: Map<unknown, Node> | undefined;
}

/** The census does not see a memo, so it stays small beside the limit on memory. */
const SHARE_OF_MEMORY = 1 / 16;
const NODE_BYTES = 100;
const WHAT = "Looking up earlier results";

/**
 * The results that one request has worked out and may need again. It belongs to the request's
 * budget, so the points of a sweep share it and nothing outlives the request.
 */
export class Memo {
  private root = emptyNode();
  private bytes = 0;
  private readonly capacity: number;
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
    this.capacity = budget.limits.memoryBytes * SHARE_OF_MEMORY;
  }

  recall(key: Key): unknown {
    this.budget.spend(4 + key.length, WHAT);
    let node: Node | undefined = this.root;
    for (let place = 0; node && place < key.length; place++) node = childOf(node, key[place]);
    return node?.value;
  }

  /**
   * When the memo is full it starts again. A large result is not worth the room.
   * @param bytes What the value and the key's parts keep alive.
   */
  keep(key: Key, value: unknown, bytes: number): void {
    bytes += key.length * NODE_BYTES;
    if (bytes > this.capacity / 32) return;
    this.budget.spend(20 + 4 * key.length, WHAT);
    if (this.bytes + bytes > this.capacity) [this.root, this.bytes] = [emptyNode(), 0];
    this.bytes += bytes;
    let node = this.root;
    for (const part of key) node = childOf(node, part) ?? addChild(node, part);
    node.value = value;
  }

  /** Takes room for a value that grows after it is kept. False if there is none. */
  makeRoom(bytes: number): boolean {
    if (this.bytes + bytes > this.capacity) return false;
    this.bytes += bytes;
    return true;
  }
}

function emptyNode(): Node {
  return { value: undefined, firstPart: undefined, first: undefined, others: undefined };
}

function childOf(node: Node, part: unknown): Node | undefined {
  return node.firstPart === part ? node.first : node.others?.get(part);
}

function addChild(node: Node, part: unknown): Node {
  const child = emptyNode();
  if (node.first) {
    (node.others ??= new Map()).set(part, child);
  } else {
    node.firstPart = part;
    node.first = child;
  }
  return child;
}
