// The fixed parts of the golden report. Without its script the page still shows the three pictures.
#pragma once

#include <string_view>

namespace relief::game {

inline constexpr std::string_view kReportHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Golden images</title>
<style>
body { font: 15px system-ui, sans-serif; margin: 2em; color: #222; }
section { border-left: 6px solid; padding-left: 1em; margin: 2em 0; }
.passed { border-color: #2a2; } .updated { border-color: #e90; } .failed { border-color: #d22; }
.pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em; }
figure { margin: 0; }
img, .layer { image-rendering: pixelated;
              background: repeating-conic-gradient(#ccc 0 25%, #fff 0 50%) 0 0 / 16px 16px; }
.pictures img { max-width: 100%; cursor: zoom-in; }
summary { cursor: pointer; margin: 0.7em 0; }
.controls { display: flex; flex-wrap: wrap; gap: 0.5em 1.2em; align-items: center; margin-bottom: 0.5em; }
.window { overflow: auto; max-height: 75vh; max-width: 100%; width: fit-content; border: 1px solid #888; }
.stage { position: relative; cursor: crosshair; user-select: none; }
.layer { position: absolute; inset: 0; }
.layer img { display: block; pointer-events: none; background: none; }
.divider { position: absolute; top: 0; bottom: 0; border-left: 1px solid #fff; outline: 1px solid #0008; }
.readout { font-family: monospace; min-height: 1.4em; margin: 0.4em 0; }
</style>
)";

inline constexpr std::string_view kReportViewer = R"(<template id="viewer"><details>
<summary>Swipe, blink and zoom</summary>
<form class="controls">
<label><input type="radio" name="mode" value="swipe" checked> Swipe</label>
<input type="range" name="split" min="0" max="100" step="any" value="50" aria-label="Place of the swipe">
<label><input type="radio" name="mode" value="blink"> Blink</label>
<label><input type="radio" name="mode" value="difference"> Difference</label>
<label>Zoom <select name="zoom"><option>1<option>2<option>4<option>8<option>16</select></label>
<output name="shown"></output>
</form>
<div class="window"><div class="stage"><div class="divider"></div></div></div>
<p class="readout"></p>
</details></template>
<script>
"use strict";
function addViewer(section) {
  const pictures = [...section.querySelectorAll(".pictures img")];  // expected, actual, difference
  if (pictures.length < 3) return;
  const viewer = document.getElementById("viewer").content.firstElementChild.cloneNode(true);
  section.append(viewer);
  const [form, pane, stage, divider, readout] =
      ["form", ".window", ".stage", ".divider", ".readout"].map(name => viewer.querySelector(name));
  const {mode, split, zoom, shown} = form.elements;
  const {naturalWidth: width, naturalHeight: height} = pictures[2];
  const layers = pictures.map(picture => {
    const layer = Object.assign(document.createElement("div"), {className: "layer"});
    layer.append(picture.cloneNode());
    return stage.insertBefore(layer, divider);
  });
  let scale = 1, showsActual = false;

  function show() {
    const swipes = mode.value === "swipe";
    layers[1].hidden = mode.value === "blink" && !showsActual;
    layers[1].style.clipPath = swipes ? `inset(0 0 0 ${split.value}%)` : "";
    layers[2].hidden = mode.value !== "difference";
    divider.hidden = split.disabled = !swipes;
    divider.style.left = `min(${split.value}%, 100% - 1px)`;
    shown.value = {swipe: "expected | actual", blink: showsActual ? "actual" : "expected",
                   difference: "red: wrong, yellow: forgiven, blue: masked"}[mode.value];
  }
  // Applies the zoom, with this pixel in the middle and under the swipe.
  function lookAt(x, y) {
    scale = Number(zoom.value);
    Object.assign(stage.style, {width: `${width * scale}px`, height: `${height * scale}px`});
    layers.forEach((layer, i) => { layer.firstChild.width = pictures[i].naturalWidth * scale; });
    pane.scrollTo(x * scale - pane.clientWidth / 2, y * scale - pane.clientHeight / 2);
    split.value = 100 * x / width;
    show();
  }
  function colourAt(picture, x, y) {
    const context = Object.assign(document.createElement("canvas"), {width: 1, height: 1}).getContext("2d");
    context.drawImage(picture, -x, -y);
    return context.getImageData(0, 0, 1, 1).data.join(" ");
  }
  function point(event) {
    const box = stage.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map(place => Math.floor(place / scale));
    readout.textContent =
        `(${x}, ${y}) expected ${colourAt(pictures[0], x, y)}, actual ${colourAt(pictures[1], x, y)}`;
    if (event.buttons === 1) split.value = 100 * x / width;
    show();
  }

  // The first zoom goes to where the pictures differ, and later ones keep what is in the middle.
  const fault = section.dataset.fault?.split(" ").map(Number) ?? [width / 2, height / 2];
  zoom.onchange = () => scale === 1 ? lookAt(...fault) :
      lookAt((pane.scrollLeft + pane.clientWidth / 2) / scale, (pane.scrollTop + pane.clientHeight / 2) / scale);
  form.oninput = show;
  stage.onpointerdown = stage.onpointermove = point;
  for (const picture of pictures) {
    picture.onclick = event => {
      const shrunk = picture.naturalWidth / picture.width;
      viewer.open = true;
      zoom.value = 8;
      lookAt(event.offsetX * shrunk, event.offsetY * shrunk);
      viewer.scrollIntoView({block: "nearest"});
    };
  }
  setInterval(() => {
    if (mode.value !== "blink") return;
    showsActual = !showsActual;
    show();
  }, 500);
  viewer.open = section.className !== "passed";
  lookAt(...fault);
}
addEventListener("load", () => document.querySelectorAll("section").forEach(addViewer));
</script>
)";

}  // namespace relief::game
