// Shows the picture that Python drew for the controls as they stand.
// A lab's pictures are numbered like the entries of an array with an axis for each control.
"use strict";

const KEPT = 40; // pictures that each lab holds ready
const NOT_LOADED = "The picture for this setting could not be loaded.";

function setUpLab(lab) {
  const view = lab.querySelector(".view");
  const captions = JSON.parse(document.getElementById(lab.dataset.folder).textContent);
  const controls = [...lab.querySelectorAll(".control")];
  const values = controls.map((control) => JSON.parse(control.dataset.values));
  const places = controls.map((control) => Number(control.dataset.place));
  const numberOf = (key) => key.reduce((sum, place, at) => sum * values[at].length + place, 0);
  const address = (number) => `${lab.dataset.folder}/${number}.webp`;
  const ready = new Map();

  function load(number) {
    const image = ready.get(number) ?? Object.assign(new Image(), { src: address(number) });
    ready.delete(number);
    ready.set(number, image);
    if (ready.size > KEPT) ready.delete(ready.keys().next().value);
    return image;
  }

  function loadNeighbours(at, steps = [1, -1]) {
    const size = values[at].length;
    const goesRound = !controls[at].matches(".slider");
    for (const step of steps) {
      const place = goesRound ? (places[at] + step + 2 * size) % size : places[at] + step;
      if (place >= 0 && place < size) load(numberOf(places.with(at, place)));
    }
  }

  function present(number, caption) {
    const alt = `${lab.dataset.about} ${caption}`;
    for (const image of view.querySelectorAll("img")) image.src = address(number);
    view.querySelector(".whole").alt = view.querySelector(".picture").ariaLabel = alt;
    view.querySelector(".caption").textContent = caption;
    view.ariaBusy = false;
  }

  function move(at, place) {
    places[at] = place;
    controls[at].querySelector(".value")?.replaceChildren(values[at][place]);
    controls[at].querySelector("[type=range]")?.setAttribute("aria-valuetext", values[at][place]);
    const number = numberOf(places);
    const image = load(number);
    // The old picture stays until the new one is here, so that picture and caption always agree.
    const arrive = (caption) => {
      if (number !== numberOf(places)) return;
      present(number, caption);
      loadNeighbours(at, [1, -1, 2, -2]);
      controls.forEach((_, other) => loadNeighbours(other));
    };
    view.ariaBusy = true;
    image.onload = () => arrive(captions[number]);
    image.onerror = () => ready.delete(number) && arrive(NOT_LOADED);
    if (image.complete) image.naturalWidth ? image.onload() : image.onerror();
  }

  controls.forEach((control, at) => {
    control.addEventListener("input", (event) => move(at, Number(event.target.value)));
    control.addEventListener("focusin", () => loadNeighbours(at));
    const button = control.querySelector("button");
    button?.addEventListener("click", () => move(at, (places[at] + 1) % values[at].length));
  });

  lab.querySelector(".pin")?.addEventListener("click", ({ target }) => {
    const pinned = lab.querySelector(".pinned");
    target.ariaPressed = !pinned;
    if (pinned) return pinned.remove();
    const copy = view.cloneNode(true);
    const said = controls.map((control, at) => `${control.dataset.label}: ${values[at][places[at]]}`);
    copy.querySelector(".caption").prepend(`Pinned. ${said.join(" · ")}\n`);
    copy.classList.add("pinned");
    copy.ariaBusy = false;
    view.after(copy);
  });

  const full = lab.querySelector(".full");
  full.hidden = !document.fullscreenEnabled;
  full.addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : lab.requestFullscreen(),
  );
  lab.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "f" && !(event.ctrlKey || event.metaKey || event.altKey)) {
      full.click();
    }
  });
  lab.addEventListener("fullscreenchange", () => {
    const isFull = document.fullscreenElement === lab;
    full.textContent = isFull ? "Leave full screen" : "Full screen";
    if (isFull && document.activeElement === full) {
      lab.querySelector(".control :is([type=range], :checked, button:enabled)")?.focus();
    }
  });
}

document.querySelectorAll(".lab").forEach(setUpLab);
