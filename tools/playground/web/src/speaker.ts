// Sounds a machine's voices with the browser's oscillators.
import { FRAME_MILLISECONDS, type Tone, type Wave } from "./protocol";

const FRAME = FRAME_MILLISECONDS / 1000;
/** The least and the most seconds by which tones are set ahead. */
const LEAD = { least: 0.02, most: 0.15 };
/** The seconds in which a volume changes, which spares a click. */
const FADE = 0.002;
const LOUDNESS = 0.12;
const HARMONICS = 64;
/** How many levels noise takes in one period of its pitch. */
const NOISE_STEPS = 16;

interface Source {
  setPitch(hertz: number, time: number): void;
  gain: AudioParam;
}

export class Speaker {
  #context: AudioContext | undefined;
  /** By voice and wave, since an oscillator cannot change its wave at a set time. */
  readonly #sources = new Map<string, Source>();
  #time = 0;

  /** Browsers allow sound only from a key press or a touch on. */
  wake(): void {
    this.#context ??= new AudioContext();
    void this.#context.resume();
  }

  /** Sounds some frames after those before, and then falls silent. */
  play(frames: Tone[][]): void {
    const context = this.#context;
    if (context?.state !== "running") return;
    const lead = this.#time - context.currentTime;
    if (lead < 0 || lead > LEAD.most) this.#time = context.currentTime + LEAD.least;
    for (const { gain } of this.#sources.values()) gain.cancelScheduledValues(this.#time);
    for (const tones of frames) {
      const volumes = new Map<Source, number>();
      for (const [voice, { wave, hertz, volume }] of tones.entries()) {
        if (volume === 0) continue;
        const source = this.#source(context, voice, wave);
        source.setPitch(hertz, this.#time);
        volumes.set(source, volume);
      }
      this.#setVolumes(volumes, this.#time);
      this.#time += FRAME;
    }
    this.#setVolumes(new Map(), this.#time + 2 * FRAME);
  }

  #setVolumes(volumes: Map<Source, number>, time: number): void {
    for (const source of this.#sources.values()) {
      source.gain.setTargetAtTime(LOUDNESS * (volumes.get(source) ?? 0), time, FADE);
    }
  }

  #source(context: AudioContext, voice: number, wave: Wave): Source {
    const key = `${voice} ${wave}`;
    const source = this.#sources.get(key) ?? start(context, wave);
    this.#sources.set(key, source);
    return source;
  }
}

function start(context: AudioContext, wave: Wave): Source {
  const node = wave === "noise" ? noise(context) : oscillator(context, wave);
  const amplifier = new GainNode(context, { gain: 0 });
  node.connect(amplifier).connect(context.destination);
  node.start();
  const { sampleRate } = context;
  const setPitch = (hertz: number, time: number): void => {
    if (node instanceof OscillatorNode) {
      node.frequency.setValueAtTime(Math.min(hertz, sampleRate / 2), time);
    } else {
      node.playbackRate.setValueAtTime((NOISE_STEPS * hertz) / sampleRate, time);
    }
  };
  return { setPitch, gain: amplifier.gain };
}

function noise(context: AudioContext): AudioBufferSourceNode {
  const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer, loop: true });
}

function oscillator(context: AudioContext, wave: Exclude<Wave, "noise">): OscillatorNode {
  if (typeof wave === "string") return new OscillatorNode(context, { type: wave });
  const real = Array.from({ length: HARMONICS }, (_, n) =>
    n === 0 ? 0 : Math.sin((n * Math.PI * wave) / 16) / n,
  );
  return new OscillatorNode(context, { periodicWave: new PeriodicWave(context, { real }) });
}
