/** Reads the messages that optim_py/wire.py writes. */

const ARRAYS = {
  d: Float64Array,
  f: Float32Array,
  h: Int16Array,
  H: Uint16Array,
  B: Uint8Array,
  i: Int32Array,
};

export type Bytes = Uint8Array<ArrayBuffer>;

/** Arrays are views into `buffer`. `planes` undoes the byte order in which previews are stored. */
export function decode<T>(buffer: ArrayBuffer, planes = false): T {
  const body = 4 + new DataView(buffer).getUint32(0, true);

  function view([code, offset, length]: [keyof typeof ARRAYS, number, number]) {
    const values = new ARRAYS[code](buffer, body + offset, length);
    if (planes) {
      const bytes = new Uint8Array(buffer, body + offset, values.byteLength);
      const [stored, size] = [bytes.slice(), values.BYTES_PER_ELEMENT];
      for (let plane = 0, from = 0; plane < size; plane++) {
        for (let to = plane; to < bytes.length; to += size) bytes[to] = stored[from++];
      }
    }
    return values;
  }

  // Several times quicker than a reviver passed to JSON.parse.
  function revive(node: ReturnType<typeof JSON.parse>): unknown {
    if (node.$array) return view(node.$array);
    if (node.$number) return Number(node.$number);
    for (const key in node) {
      if (node[key] && typeof node[key] === "object") node[key] = revive(node[key]);
    }
    return node;
  }

  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, body - 4));
  return (revive([JSON.parse(header)]) as T[])[0];
}

export function gunzip(bytes: Bytes, init?: ResponseInit): Response {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, init);
}

export function fromBase64(text: string): Bytes {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
