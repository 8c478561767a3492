// navigator.serial, with one port. The test supplies the far end of its cable.
/* global cableRead, cableWrite */
window.fakePort = {
  isOpen: false,
  busy: false,
  lineErrors: [], // the names of errors that the next reads raise
  signals: [], // all that were set
  async open({ baudRate }) {
    if (this.busy || this.isOpen || baudRate !== 115200) throw new DOMException("", "NetworkError");
    this.isOpen = true;
    this.renewReadable();
    this.writable = new WritableStream({
      async write(bytes) {
        if (!(await cableWrite([...bytes]))) throw new DOMException("", "NetworkError");
      },
    });
  },
  renewReadable() {
    let cancelled = false;
    const port = this;
    this.readable = new ReadableStream({
      async pull(stream) {
        let bytes = [];
        while (!cancelled && !bytes.length && !port.lineErrors.length) bytes = await cableRead();
        if (cancelled) return;
        if (bytes.length) return stream.enqueue(Uint8Array.from(bytes));
        port.renewReadable();
        stream.error(new DOMException("", port.lineErrors.shift()));
      },
      cancel: () => void (cancelled = true),
    });
  },
  getInfo: () => ({ usbVendorId: 0x10c4, usbProductId: 0xea60 }),
  async setSignals(signals) {
    this.signals.push(signals);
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
