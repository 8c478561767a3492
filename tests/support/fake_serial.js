// navigator.serial, with one port. The test supplies the far end of its cable.
/* global cableRead, cableSetBaudRate, cableWrite */
window.fakePort = {
  isOpen: false,
  busy: false,
  lineErrors: [], // the names of errors that the next reads raise
  signals: [], // all that were set
  async open({ baudRate }) {
    if (this.busy || this.isOpen) throw new DOMException("", "NetworkError");
    await cableSetBaudRate(baudRate);
    this.isOpen = true;
    this.renewReadable();
    this.writable = new WritableStream({
      async write(bytes) {
        if (!(await cableWrite(String.fromCharCode(...bytes)))) throw new DOMException("", "NetworkError");
      },
    });
  },
  renewReadable() {
    let cancelled = false;
    const port = this;
    this.readable = new ReadableStream({
      async pull(stream) {
        let text = "";
        while (!cancelled && text === "" && !port.lineErrors.length) text = await cableRead();
        if (cancelled) return;
        if (text) return stream.enqueue(Uint8Array.from(text, (byte) => byte.charCodeAt(0)));
        if (text === null) return stream.error(new DOMException("", "NetworkError"));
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
    await this.readable.cancel().catch(() => {});
    this.isOpen = false;
  },
};
Object.defineProperty(navigator, "serial", {
  configurable: true,
  value: { requestPort: async () => window.fakePort },
});
