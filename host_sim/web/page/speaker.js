// Plays the board's tone as a square wave. Browsers allow sound only after a gesture.

const VOLUME = 0.05;
const FADE_S = 0.002; // long enough not to click

export class Speaker {
  #audio;
  #wave;
  #volume;
  #hertz = 0;

  constructor() {
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(gesture, () => this.#wake());
    }
  }

  play(hertz) {
    if (!this.#audio || hertz === this.#hertz) return;
    this.#hertz = hertz;
    if (hertz) this.#wave.frequency.value = hertz;
    this.#volume.gain.setTargetAtTime(hertz ? VOLUME : 0, this.#audio.currentTime, FADE_S);
  }

  #wake() {
    if (!this.#audio && globalThis.AudioContext) {
      this.#audio = new AudioContext();
      this.#wave = new OscillatorNode(this.#audio, { type: "square" });
      this.#volume = new GainNode(this.#audio, { gain: 0 });
      this.#wave.connect(this.#volume).connect(this.#audio.destination);
      this.#wave.start();
    }
    this.#audio?.resume();
  }
}
