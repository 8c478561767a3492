// navigator.serial, with one port. The test supplies the far end of its cable.
/* global cableRead, cableWrite */
window.fakePort = {
  isOpen: false,
  busy: false,
  async open({ baudRate }) {
    if (this.busy || this.isOpen || baudRate !== 115200) throw new DOMException("", "NetworkError");
    this.isOpen = true;
    let cancelled = false;
    const source = {
      async pull(stream) {
        let bytes = [];
        while (!cancelled && !bytes.length) bytes = await cableRead();
        if (!cancelled) stream.enqueue(Uint8Array.from(bytes));
      },
      cancel: () => void (cancelled = true),
    };
    this.readable = new ReadableStream(source);
    this.writable = new WritableStream({
      async write(bytes) {
        if (!(await cableWrite([...bytes]))) throw new DOMException("", "NetworkError");
      },
    });
  },
  async close() {
    if (this.readable.locked || this.writable.locked) throw new TypeError("a stream is locked");
    this.isOpen = false;
  },
};
Object.defineProperty(navigator, "serial", {
  configurable: true,
  value: { requestPort: async () => window.fakePort },
});
