import {
  preference
} from "./chunk-U5YY6NGM.js";

// web/js/sound.js
var TUNES = {
  card: [-24],
  capture: [-9, -5],
  deal: [-17, -14, -12, -14, -12],
  award: [0, 3, 7, 12],
  refusal: [-5, -12],
  win: [0, 3, 5, 7, 7, 10, 7, 12, 15, 12],
  call: [12, 7, 12, 7, 12, 15, 12, 7, 12, 7, 12, 15, 19]
};
var VIBRATION_MS = [400, 150, 400, 150, 400];
var BEAT_SECONDS = 0.09;
var context;
addEventListener("click", () => preference("sound") === "on" && awake());
function awake() {
  context ??= new AudioContext();
  context.resume();
  return context;
}
var wasTapped = () => navigator.userActivation?.hasBeenActive !== false;
function sound(tune) {
  if (preference("sound") === "on" && wasTapped()) play(tune);
}
function ring() {
  if (!wasTapped()) return;
  navigator.vibrate?.(VIBRATION_MS);
  play("call");
}
function play(tune) {
  const audio = awake();
  for (const [beat, semitones] of TUNES[tune].entries()) {
    const start = audio.currentTime + beat * BEAT_SECONDS;
    const frequency = 440 * 2 ** (semitones / 12);
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(1e-3, start + 0.3);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  }
}

export {
  awake,
  sound,
  ring
};
