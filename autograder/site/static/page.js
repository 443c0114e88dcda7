// The theme and the contents. It loads before the page is painted, so that no other theme flashes.
"use strict";

const root = document.documentElement;
try {
  root.dataset.theme = localStorage.getItem("holdout-theme") ?? "";
} catch {
  // The reader has turned storage off.
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = next === system ? "" : next;
  localStorage.setItem("holdout-theme", root.dataset.theme);
}

function followReader(contents) {
  const links = [...contents.querySelectorAll("a")];
  const isPassed = (link) =>
    document.getElementById(link.getAttribute("href").slice(1)).getBoundingClientRect().top < 200;
  addEventListener("scroll", () => {
    const current = links.findLast(isPassed);
    for (const link of links) link.setAttribute("aria-current", link === current);
  });
  for (const link of links) link.addEventListener("click", () => contents.togglePopover(false));
}

addEventListener("DOMContentLoaded", () => {
  document.querySelector(".theme").addEventListener("click", switchTheme);
  document.querySelectorAll("#Contents").forEach(followReader);
});
