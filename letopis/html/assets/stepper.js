"use strict";
const narrow = matchMedia("(width < 56rem)");
const MARGIN = 40;

class Stepper {
  constructor(play) {
    this.play = play;
    this.panel = play.querySelector(".stepper");
    this.data = JSON.parse(play.querySelector("script").textContent);
    this.posts = [...play.querySelectorAll("article.step")];
    this.slider = this.panel.querySelector("input");
    this.step = 0;

    const [back, forward] = this.panel.querySelectorAll("button");
    back.addEventListener("click", () => this.go(this.step - 1));
    forward.addEventListener("click", () => this.go(this.step + 1));
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    play.querySelector(".transcript").addEventListener("click", (event) => this.showPostOf(event.target));
    this.panel.classList.add("live");
    this.panel.querySelector(".controls").hidden = false;
    this.panel.querySelector(".map")?.toggleAttribute("open", !narrow.matches);
    this.show(0);
  }

  show(step) {
    this.posts[this.step].classList.remove("current");
    this.step = Math.max(0, Math.min(step, this.posts.length - 1));
    const post = this.posts[this.step];
    post.classList.add("current");

    const round = this.data.rounds[this.step];
    const where = post.querySelector(".at").textContent;
    const now = round ? `${this.panel.dataset.round.replace("#", round)}, ${where}` : where;
    this.panel.querySelector(".now").textContent = now[0].toUpperCase() + now.slice(1);
    this.slider.value = this.step;
    this.slider.setAttribute("aria-valuetext", now);

    const rows = this.panel.querySelectorAll(".bars li");
    const tokens = this.panel.querySelectorAll(".token");
    this.data.steps[this.step].forEach((bar, index) => {
      const [hp, fill, state, note, token] = this.data.bars[bar];
      const row = rows[index];
      row.className = state;
      row.querySelector(".hp").textContent = hp;
      row.querySelector("rect").setAttribute("width", `${fill}%`);
      row.querySelector("small").textContent = note;
      tokens[index]?.setAttribute("transform", token || "scale(0)");
      tokens[index]?.setAttribute("data-state", state);
    });
    for (const wall of this.panel.querySelectorAll(".wall")) {
      wall.toggleAttribute("hidden", Number(wall.dataset.since) > this.step);
    }
  }

  showPostOf(element) {
    const step = this.posts.indexOf(element.closest("article"));
    if (step >= 0) this.show(step);
  }

  // On a narrow screen the panel covers the bottom of the window.
  get floor() {
    return innerHeight - (narrow.matches ? this.panel.offsetHeight : 0);
  }

  go(step) {
    this.show(step);
    const { top, bottom } = this.posts[this.step].getBoundingClientRect();
    scrollBy(0, Math.min(top - MARGIN, Math.max(0, bottom + MARGIN - this.floor)));
  }

  // The bars always belong to a post that can be seen.
  followScroll() {
    const edges = (post) => post.getBoundingClientRect();
    const { top, bottom } = edges(this.posts[this.step]);
    if (bottom < 0) {
      const first = this.posts.findIndex((post) => edges(post).bottom > MARGIN);
      this.show(first < 0 ? this.posts.length - 1 : first);
    } else if (top > this.floor) {
      this.show(this.posts.findLastIndex((post) => edges(post).top < this.floor - MARGIN));
    }
  }

  get heightInView() {
    const { top, bottom } = this.play.parentElement.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
}

const steppers = [...document.querySelectorAll(".play")].map((play) => new Stepper(play));
const inView = () => steppers.filter((one) => one.heightInView > 0);

addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.matches("input, select, textarea")) return;
  const seen = inView().sort((one, other) => other.heightInView - one.heightInView);
  const stepper = seen.find((one) => one.inHand) ?? seen[0];
  if (!stepper) return;
  event.preventDefault();
  takeInHand(stepper.play);
  stepper.go(stepper.step + by);
});

// With two fights on the screen, the keys stay with the one last used.
function takeInHand(element) {
  for (const one of steppers) one.inHand = one.play.parentElement.contains(element);
}
addEventListener("click", (event) => takeInHand(event.target));
addEventListener("scroll", () => inView().forEach((one) => one.followScroll()), { passive: true });

function showTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  takeInHand(target);
  steppers.forEach((one) => one.showPostOf(target));
}
addEventListener("hashchange", showTarget);
showTarget();

// Paper has everything unfolded, and each map as the fight left it.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  const steps = steppers.map((one) => one.step);
  folded.forEach((details) => (details.open = true));
  steppers.forEach((one) => one.show(Infinity));
  const restore = () => {
    folded.forEach((details) => (details.open = false));
    steppers.forEach((one, index) => one.show(steps[index]));
  };
  addEventListener("afterprint", restore, { once: true });
});
