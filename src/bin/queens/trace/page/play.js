// Play and Pause.

// The most time that one frame may add. A hidden tab gets no frames, and must not jump ahead when it is shown again.
const MAX_FRAME_MS = 250;

// The request for the next frame, or null while paused.
let animation = null;

function play() {
  if (currentPosition === lastPosition) show(0);
  byId("play").textContent = "Pause";
  // A screen reader should not read out every step during Play.
  byId("message").ariaLive = "off";
  let previousTime = performance.now();
  // How many steps are waiting to be shown. It can be a fraction. It starts at 1, so the first frame shows a step.
  let stepsDue = 1;
  const onFrame = (time) => {
    const elapsedMs = Math.min(Math.max(time - previousTime, 0), MAX_FRAME_MS);
    previousTime = time;
    const stepsPerSecond = Number(byId("speed").value);
    stepsDue += (elapsedMs * stepsPerSecond) / 1000;
    const wholeSteps = Math.floor(stepsDue);
    stepsDue -= wholeSteps;
    if (wholeSteps > 0) {
      show(currentPosition + wholeSteps);
      updateUrl();
    }
    if (currentPosition === lastPosition) pause();
    else animation = requestAnimationFrame(onFrame);
  };
  animation = requestAnimationFrame(onFrame);
}

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  byId("play").textContent = "Play";
  byId("message").ariaLive = "polite";
  updateUrl();
}

function togglePlay() {
  if (animation === null) play();
  else pause();
}
