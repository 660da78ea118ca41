// Filtering and the enlarged screenshot. The page is whole without this.
const tests = [...document.querySelectorAll(".test")];
const nav = document.querySelector("nav");
const search = nav.querySelector("input");
const dialog = document.querySelector("dialog");
let shown = "";
let enlarged = null;

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const test of tests) {
    const title = test.querySelector(".title").textContent.toLowerCase();
    const isShown = !shown || test.dataset.is.split(" ").includes(shown);
    test.hidden = !isShown || !words.every((word) => title.includes(word));
  }
  for (const button of nav.querySelectorAll("button")) button.ariaPressed = button.dataset.show === shown;
  document.getElementById("nothing").hidden = tests.some((test) => !test.hidden);
}

function enlarge(shot) {
  enlarged = shot;
  dialog.querySelector("span").textContent = shot.querySelector("img").alt;
  dialog.querySelector("div").replaceChildren(shot.cloneNode(true));
  if (!dialog.open) dialog.showModal();
}

function move(by) {
  const test = enlarged.closest(".test");
  const shots = [...test.querySelectorAll(".goal .shot"), ...test.querySelectorAll(".why .shot")];
  enlarge(shots[shots.indexOf(enlarged) + by] ?? enlarged);
}

function reveal() {
  const test = tests.find((each) => `#${each.id}` === location.hash);
  if (test) test.open = true;
}

nav.hidden = false;
search.addEventListener("input", filter);
addEventListener("hashchange", reveal);
addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-show]");
  const title = target.closest(".test > summary");
  if (dialog.open) dialog.close();
  else if (target.closest(".shot")) enlarge(target.closest(".shot"));
  else if (title) history.replaceState(null, "", `#${title.parentElement.id}`);
  else if (choice) {
    shown = choice.dataset.show;
    filter();
  }
});
addEventListener("keydown", ({ key }) => {
  if (dialog.open && (key === "ArrowLeft" || key === "ArrowRight")) move(key === "ArrowLeft" ? -1 : 1);
});
reveal();
