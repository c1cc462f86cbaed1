// The table's sounds, which the WebAssembly module makes, and the chime of a turn.

/** @import { Sound } from "../types.js" */
/** @import { Module } from "../wasm.js" */
import { options } from "../store.js";

/** @type {AudioContext | null} */
let context = null;
/** @type {Module | null} */
let synthesiser = null;
/** It seeds the next sound, so that no two are quite alike. */
let played = 0;

/** @param {Module} module @returns {void} */
export function useSynthesiser(module) {
  synthesiser = module;
}

/** @returns {AudioContext | null} */
function speaker() {
  return options.sounds && context?.state === "running" ? context : null;
}

/** @param {Sound} sound @returns {void} */
export function play(sound) {
  const audio = speaker();
  if (!audio || !synthesiser || document.hidden) return;
  const [, bytes] = synthesiser.call("sound", [sound, audio.sampleRate, ++played]);
  const samples = new Float32Array(bytes.slice().buffer);
  const buffer = audio.createBuffer(1, Math.max(samples.length, 1), audio.sampleRate);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

/** Two soft notes, a fifth apart. @returns {void} */
export function chime() {
  const audio = speaker();
  if (!audio) return;
  [660, 990].forEach((frequency, index) => {
    const at = audio.currentTime + 0.12 * index;
    const [note, level] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    level.gain.setTargetAtTime(0.16, at, 0.004);
    level.gain.setTargetAtTime(0, at + 0.03, 0.09);
    note.connect(level).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.7);
  });
}

/** A browser lets a page sound only after a tap, and an iPhone needs another after each lock. @returns {void} */
function unlock() {
  if (!options.sounds || !("AudioContext" in window)) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

addEventListener("click", unlock);
addEventListener("keydown", unlock);
