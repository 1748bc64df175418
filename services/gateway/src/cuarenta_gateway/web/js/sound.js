// A few plucked notes, made on the spot so that nothing is downloaded.

import { preference } from "./preferences.js";

/** Semitones from A4, in the minor pentatonic scale of Andean music. */
const TUNES = {
  card: [-24],
  capture: [-9, -5],
  deal: [-17, -14, -12, -14, -12],
  award: [0, 3, 7, 12],
  refusal: [-5, -12],
  win: [0, 3, 5, 7, 7, 10, 7, 12, 15, 12],
};
const BEAT_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let context;

// Safari starts audio only during a gesture, and most sounds come from the server's events.
addEventListener("click", () => preference("sound") === "on" && awake());

function awake() {
  context ??= new AudioContext();
  context.resume();
  return context;
}

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  // Before the first tap a browser would hold the notes back, and then play them all at once.
  if (preference("sound") === "off" || navigator.userActivation?.hasBeenActive === false) return;
  const audio = awake();
  for (const [beat, semitones] of TUNES[tune].entries()) {
    const start = audio.currentTime + beat * BEAT_SECONDS;
    const frequency = 440 * 2 ** (semitones / 12);
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  }
}
