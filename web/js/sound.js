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
  call: [12, 7, 12, 7, 12, 15, 12, 7, 12, 7, 12, 15, 19],
};
const VIBRATION_MS = [400, 150, 400, 150, 400];
const BEAT_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let context;

// Safari starts audio only during a gesture, and most sounds come from the server's events.
addEventListener("click", () => preference("sound") === "on" && awake());

/** Start the audio. In Safari that works only during a gesture. */
export function awake() {
  context ??= new AudioContext();
  context.resume();
  return context;
}

/** Before the first tap a browser refuses to vibrate, and would hold the notes back. */
const wasTapped = () => navigator.userActivation?.hasBeenActive !== false;

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (preference("sound") === "on" && wasTapped()) play(tune);
}

/** The call to a table. Missing it costs the match, so it rings with the game's sounds off too. */
export function ring() {
  if (!wasTapped()) return;
  navigator.vibrate?.(VIBRATION_MS);
  play("call");
}

/** @param {keyof typeof TUNES} tune */
function play(tune) {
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
