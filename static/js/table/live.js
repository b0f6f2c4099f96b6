// A duel that is not over: decides what the stage shows to this viewer, and sends their moves.

import { createCalls } from "./calls.js";
import { everyTick } from "./clock.js";
import { find, findAll, onClick, showPhase } from "./dom.js";
import { createIntro } from "./intro.js";
import { playBack } from "./playback.js";
import { drawGap, drawNews, drawSeats } from "./seats.js";
import { sound } from "./sound.js";
import { createStage } from "./stage.js";
import { myRun, PILE_SIZE, UNSTARTED, watchedRun } from "./state.js";
import { flash, nameOf, pointsText, say, text } from "./words.js";

// How long a run stays on the stage after its end, for its last line to be seen.
const LINGER_MS = 1500;
const REMARK_MS = 6000;

/** `onOver` is called once nothing is left to play or to watch, and must abort `signal`. */
export function startLive(link, onOver, signal) {
  const root = find("[data-stage]");
  const intro = createIntro();
  const stage = createStage(root, (cell) => link.command({ type: "place", n: myRun(link.duel).placed, cell }), signal);
  const drawCalls = createCalls(root, () => link.outbox.length || link.command({ type: "start" }));
  let scene = null;
  let lingerUntil = null;
  let house = null; // the house's run, as far as it has been played back
  let skip = null;
  let remark = null;
  let ranOut = false;

  onClick("[data-start]", () => link.outbox.length || link.command({ type: "start" }), signal);
  onClick("[data-finish]", () => link.command({ type: "finish" }), signal);
  onClick("[data-skip]", () => skip(), signal);

  function nextScene() {
    const { duel } = link;
    const mine = myRun(duel);
    if (house) return { phase: "playback", run: house };
    if (mine?.state === "playing") return { phase: "playing", run: mine };
    const watched = watchedRun(duel);
    if (watched) return { phase: "watching", run: watched };
    return { phase: mine?.state ?? "visitor", run: mine ?? UNSTARTED };
  }

  function render() {
    if (signal.aborted) return;
    const { duel } = link;
    const onStage = ["playing", "watching"].includes(scene?.phase) && duel.runs[scene.run.seat];
    if (onStage?.state === "done" && lingerUntil === null) linger(onStage);
    if (performance.now() < lingerUntil) return draw({ ...scene, run: onStage });
    lingerUntil = null;
    if (duel.state === "over" && !house) return duel.house && duel.runs[1].moves.length ? watchHouse() : stop();
    const next = nextScene();
    if (next.phase === "done" && !duel.house) stop();
    else draw(next);
  }

  function linger(run) {
    lingerUntil = performance.now() + LINGER_MS;
    setTimeout(render, LINGER_MS + 20);
    if (scene.phase !== "playing") return;
    find("#end-run").close();
    flash(text("runOver", { points: pointsText(run.score) }));
    const { id, house: level, runs } = link.duel;
    if (level) keepPlayback(0);
    // Asked for now, the debrief is ready by the time it is shown.
    else if (runs.every((other) => other.seat === run.seat || other.state === "waiting")) {
      fetch(`/duels/${id}/debrief/`).catch(() => {});
    }
  }

  // In the address, so that a reload or a change of language does not skip to the result.
  function keepPlayback(placed) {
    history.replaceState(null, "", location.pathname + (placed === null ? "" : `?playback=${placed}`));
  }

  function watchHouse() {
    skip = playBack(link.duel.runs[1], {
      from: Math.max(0, parseInt(new URLSearchParams(location.search).get("playback")) || 0),
      signal,
      onStep(run) {
        house = run;
        keepPlayback(run.placed);
        render();
      },
      onEnd: stop,
    });
  }

  function stop() {
    if (signal.aborted) return;
    if (link.duel.house) keepPlayback(null);
    onOver();
  }

  function draw(next) {
    const [{ phase, run }, { duel }] = [next, link];
    const watched = phase === "watching" || phase === "playback" ? run : null;
    if (phase !== scene?.phase) enter(phase, watched);
    scene = next;
    root.classList.toggle("is-sealed", phase === "visitor" && duel.state !== "open");
    // The prompt is worded by the server, and waits hidden until it speaks of this phase.
    stage.showPrompt(phase !== "playing" && find("[data-for]").dataset.for === phase);
    if (phase === "waiting" && document.activeElement === document.body) find("[data-prompt]").focus({ preventScroll: true });
    stage.show({
      run,
      mine: run.seat === duel.my_seat,
      playing: mayPlay(),
      pending: phase === "playing" ? link.outbox.find((sent) => sent.type === "place")?.cell : null,
      call: duel.call,
    });
    drawCalls(phase === "playing" ? link : null);
    find("[data-start]")?.setAttribute("aria-disabled", link.outbox.length > 0);
    drawNews(link, watched, remark);
    drawGap(myRun(duel), watched);
    drawClocks();
  }

  function enter(phase, watched) {
    showPhase(root, phase);
    if (phase === "done" && link.duel.house) keepPlayback(0);
    if (phase === "waiting" && !scene) intro.offer();
    if (phase === "playing") intro.close();
    if (phase === "playing" && scene) {
      scrollTo(0, 0);
      for (const toast of findAll(".toast")) toast.remove();
    }
    if (watched) say(text("watching", { name: nameOf(watched) }));
  }

  function mayPlay() {
    const { phase, run } = scene;
    const ending = link.outbox.some((sent) => sent.type === "finish");
    return phase === "playing" && run.state === "playing" && !ending && (Boolean(link.duel.call) || link.clocks[run.seat].left() > 0);
  }

  function drawClocks() {
    const { phase, run } = scene;
    const clock = link.clocks[run.seat];
    if (clock?.isRunning() && run.placed < PILE_SIZE) ranOut = clock.left() < 1000;
    drawSeats(link.duel.runs.map((seated) => (seated.seat === house?.seat ? house : seated)), link.clocks);
    const whole = link.duel.seconds * 1000;
    if (phase === "visitor" && link.duel.state !== "open") drawSpectatorsClock();
    else if (link.duel.call) stage.showTime(clock.left(), clock.isRunning());
    else if (phase !== "playback" && run.placed === PILE_SIZE) stage.showTime(Math.max(0, whole - run.moves.at(-1).ms), false);
    // A run that was ended early did not run out of time.
    else if (phase === "playback" || (run.state === "done" && !ranOut)) stage.showTime(null, false);
    else stage.showTime(clock ? clock.left() : whole, Boolean(clock?.isRunning()));
  }

  // The clock that ends first, since there is something to watch from then on.
  function drawSpectatorsClock() {
    const running = link.clocks.filter((clock) => clock.isRunning()).map((clock) => clock.left());
    stage.showTime(running.length ? Math.min(...running) : null, false);
  }

  everyTick(() => {
    if (!scene) return;
    if (root.matches(".is-playing") && !mayPlay()) {
      flash(text("timeUp"));
      sound.warn();
      render();
    } else drawClocks();
  }, signal);

  return {
    render,
    refuse: stage.refuse,
    /** Shows what the opponent said in the status line, which covers nothing. */
    remark(sentence) {
      remark = sentence;
      setTimeout(() => {
        if (remark === sentence) remark = null;
        render();
      }, REMARK_MS);
    },
  };
}
