for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => {
    const dialog = document.getElementById(button.dataset.opens);
    for (const slot of dialog.querySelectorAll("[data-subject]")) {
      slot[slot instanceof HTMLInputElement ? "value" : "textContent"] = button.dataset.subject;
    }
    dialog.showModal();
  });
}

for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

let toastTimer;

function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 6000);
}

for (const form of document.querySelectorAll("[data-in-place]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
      if (response.redirected) return location.assign(response.url); // The session has ended.
      const { notice, count } = await response.json();
      document.querySelector("[data-cart-count]").textContent = count;
      toast(notice);
    } catch {
      toast("That failed. Reload the page and try again.");
    }
  });
}
