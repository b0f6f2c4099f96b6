// Soft sounds, made from oscillators.

import { isOn } from "./dom.js";

// A pentatonic scale from middle C, so that any run of notes is sweet.
const SCALE = [262, 294, 330, 392, 440, 523, 587, 659, 784, 880, 1047, 1175, 1319];

let audio;

// Browsers allow sound only once the player has touched the page.
function unlock() {
  if (!isOn("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}
for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, unlock);

function tone(pitch, { after = 0, lasts = 0.35, volume = 0.09, falls = 1 } = {}) {
  if (!isOn("sound") || audio?.state !== "running") return;
  const start = audio.currentTime + after;
  const [wave, gain] = [audio.createOscillator(), audio.createGain()];
  wave.type = "triangle";
  wave.frequency.setValueAtTime(pitch, start);
  wave.frequency.exponentialRampToValueAtTime(pitch * falls, start + lasts);
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.006);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + lasts);
  wave.connect(gain).connect(audio.destination);
  wave.start(start);
  wave.stop(start + lasts);
}

function melody(steps, gap = 0.08) {
  steps.forEach((step, index) => tone(SCALE[step], { after: index * gap, lasts: 0.5 }));
}

export const sound = {
  place: () => tone(260, { lasts: 0.08, volume: 0.2, falls: 0.4 }),
  refuse: () => tone(170, { lasts: 0.22, falls: 0.8 }),
  warn: () => melody([9, 9], 0.18),
  tick: () => tone(880, { lasts: 0.06, volume: 0.05 }),
  call: () => tone(SCALE[7], { after: 0.08, lasts: 0.25, volume: 0.07 }),
  notice: () => melody([5, 8], 0.12),
  end: (won) => melody(won ? [5, 7, 8, 10] : [7, 5, 3], 0.13),
  /** The more a card earns, the longer the run of notes. */
  score({ points, multiplier }) {
    if (!points) return tone(200, { after: 0.05, lasts: 0.25, falls: 0.7 });
    const notes = multiplier > 1 ? multiplier * 2 + 1 : points >= 50 ? 3 : 2;
    melody(Array.from({ length: notes }, (_, index) => 4 + index));
  },
};
