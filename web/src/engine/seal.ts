/** Readies a worker for users' code. Having no origin, it already reaches no storage. */

const MAX_MEMORY = 512 * 2 ** 20;
const PAGE = 2 ** 16;
/** Whatever can make a request, or run a script that could. */
const WAYS_OUT = `fetch XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource Worker
  importScripts FontFace BroadcastChannel Notification caches eval`.split(/\s+/);

export function seal(): void {
  for (let owner = globalThis; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of WAYS_OUT) Reflect.deleteProperty(owner, name);
  }
  // Python takes a refusal to grow as a MemoryError, which it can report on its line.
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE > MAX_MEMORY) throw new RangeError("Out of memory.");
    return grow.call(this, pages);
  };
}
