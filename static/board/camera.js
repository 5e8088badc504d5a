// The camera, while a frame shows its video element. Only 32x32 pixels of it leave this file.
import { describeView, emit } from "../transport/channel.js";
import { SIDE, toBase64 } from "./pad.js";

const FRAME_MS = 200;
const FAULTS = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };
// Shrinking in steps averages the pixels, where one step would pick a few of them.
const pens = [8, 4, 2, 1].map((times) => new OffscreenCanvas(SIDE * times, SIDE * times).getContext("2d", { willReadFrequently: true }));

let place;
let invited = false; // by a click in this view, so that no link, scene or reload switches the camera on
let camera = null; // from the request for it until it stops
let held = null; // the recording, from a press to its release

const video = () => place.querySelector("video.camera");

/** Starts or stops the camera to suit what is on screen. */
export function showCamera() {
  if (camera && !video()?.isConnected) invited = false;
  const wanted = invited && !document.hidden && video();
  if (wanted && !camera) start();
  if (!wanted && camera) stop("off");
  if (camera?.stream && video().srcObject !== camera.stream) Object.assign(video(), { muted: true, srcObject: camera.stream });
  held?.button.style.setProperty("--recorded", held.frames.length / held.button.dataset.room);
}

async function start() {
  if (!navigator.mediaDevices) return fail(isSecureContext ? "missing" : "insecure");
  const own = (camera = {});
  describeView({ camera: "starting" });
  try {
    own.stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "user" } });
  } catch (error) {
    return own === camera && fail(FAULTS[error.name] ?? "failed");
  }
  if (own !== camera) return switchOff(own); // the view closed while the browser was asking
  own.stream.getVideoTracks()[0].onended = () => fail("failed");
  own.timer = setInterval(sendFrame, FRAME_MS);
  showCamera();
}

function switchOff({ stream, timer }) {
  for (const track of stream?.getTracks() ?? []) track.stop();
  clearInterval(timer);
}

function stop(state) {
  release();
  if (camera) switchOff(camera);
  camera = null;
  if (video()) video().srcObject = null;
  describeView({ camera: state, live: undefined });
}

function fail(state) {
  invited = false;
  stop(state);
}

/** The middle square, mirrored as on screen. Nothing, until the camera has a picture. */
function capture() {
  const source = video();
  if (!camera?.stream || source.readyState < source.HAVE_CURRENT_DATA) return null;
  const { videoWidth: width, videoHeight: height } = source;
  const [side, first] = [Math.min(width, height), pens[0].canvas.width];
  pens[0].setTransform(-1, 0, 0, 1, first, 0);
  pens[0].drawImage(source, (width - side) / 2, (height - side) / 2, side, side, 0, 0, first, first);
  pens.slice(1).forEach((pen, n) => pen.drawImage(pens[n].canvas, 0, 0, pen.canvas.width, pen.canvas.height));
  return toBase64(pens.at(-1).getImageData(0, 0, SIDE, SIDE).data.filter((_, position) => position % 4 < 3));
}

function sendFrame() {
  showCamera();
  const live = !document.querySelector("[role=dialog]") && capture(); // a page stands still behind a dialog
  if (!live) return;
  describeView({ camera: "on", live });
  held?.frames.push(live);
  if (held && held.frames.length >= held.button.dataset.room) release();
  showCamera();
}

function press({ target }) {
  const button = target.closest("[data-records]:enabled");
  const frame = button && !held && capture();
  if (!frame) return;
  held = { button, event: JSON.parse(button.dataset.records), frames: [frame] };
  showCamera();
}

function release() {
  if (!held) return;
  const { button, event, frames } = held;
  held = null;
  button.style.removeProperty("--recorded");
  emit({ ...event, frames });
}

export function listenToCamera(figures) {
  place = figures;
  const isPress = ({ key, repeat }) => [" ", "Enter"].includes(key) && !repeat;
  place.addEventListener("click", ({ target }) => {
    const wish = target.closest("[data-camera]")?.dataset.camera;
    if (!wish) return;
    invited = wish === "start";
    showCamera();
  });
  place.addEventListener("pointerdown", (event) => event.button || press(event));
  place.addEventListener("keydown", (event) => isPress(event) && press(event));
  place.addEventListener("contextmenu", (event) => event.target.closest("[data-records]") && event.preventDefault());
  addEventListener("keyup", (event) => isPress(event) && release());
  for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, release);
  document.addEventListener("visibilitychange", showCamera);
}
