/* exported Sound */
"use strict";

// In seconds. Sound is made a frame at a time, so it starts a little late to have something in hand. If the device's
// clock is the slower, sound is dropped before it lags too far.
const SOUND_LEAD = 0.07;
const LONGEST_SOUND_LAG = 0.5;

class Sound {
  constructor() {
    this.isOn = true;
    this.isAllowed = false;
    this.context = null;
    this.queuedUntil = 0;
    // A browser lets a page make sound only once the player has done something.
    for (const type of ["keydown", "pointerup"]) document.addEventListener(type, () => this.allow());
  }

  allow() {
    this.isAllowed = true;
    if (this.context && this.context.state !== "running") this.context.resume();
  }

  play(samples, sampleRate) {
    if (!this.isOn || !this.isAllowed || samples.length === 0) return;
    if (!this.context && samples.every((sample) => sample === samples[0])) return;
    this.context = this.context || new AudioContext({ sampleRate });
    const now = this.context.currentTime;
    if (this.queuedUntil > now + LONGEST_SOUND_LAG) return;
    // On a whole sample, so that one piece joins the next without a click.
    if (this.queuedUntil <= now) this.queuedUntil = Math.ceil((now + SOUND_LEAD) * sampleRate) / sampleRate;

    const buffer = this.context.createBuffer(1, samples.length, sampleRate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 0x8000));
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.queuedUntil);
    this.queuedUntil += buffer.duration;
  }
}
