// Share links: `#v1.` and then the project file, deflated and in URL-safe base64.

const VERSION = "v1";
/** What the server takes of one project. */
const MAX_BYTES = 5 << 20;

/** A link that cannot be opened, with as much of its text as could be read. */
export class LinkError extends Error {
  /** @param {string} message */
  constructor(message, salvaged = "") {
    super(message);
    this.salvaged = salvaged;
  }
}

/** @param {string} project */
export async function toFragment(project) {
  const packed = new Blob([project]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Returns the project file's text, or fails with a LinkError.
 * @param {string} fragment
 */
export async function fromFragment(fragment) {
  // Mail breaks long lines, and a sentence can end right after the link.
  const [, version, data] = /^#(v\d+)\.([\w-]*)/.exec(fragment.replace(/%0[AD]|%20/gi, "")) ?? [];
  if (version && version !== VERSION) throw new LinkError("This link was made by a newer Formwork. Upgrade this server to open it.");
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  try {
    const whole = data.slice(0, data.length % 4 === 1 ? -1 : undefined);
    const bytes = Uint8Array.from(atob(whole.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const reader = inSmallPieces(bytes).pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let piece = await reader.read(); !piece.done && size <= MAX_BYTES; piece = await reader.read()) {
      size += piece.value.length;
      text += decoder.decode(piece.value, { stream: true });
    }
  } catch {
    throw new LinkError("This link is damaged. It was probably cut short on its way, so ask for it again, or for the project file.", text);
  }
  if (size > MAX_BYTES) throw new LinkError("This link holds more than 5 MB, which is more than a project may have.");
  return text;
}

/**
 * A piece is inflated whole, so small ones bound the work, and leave more of a damaged link readable.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {ReadableStream<BufferSource>}
 */
function inSmallPieces(bytes) {
  let start = 0;
  return new ReadableStream({ pull: (stream) => (start < bytes.length ? stream.enqueue(bytes.subarray(start, (start += 512))) : stream.close()) });
}
