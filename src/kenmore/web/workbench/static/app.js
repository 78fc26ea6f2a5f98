// Sends forms without a reload, binds the keys, and keeps the status fresh.

import { hasUnsavedMarks, openSheet } from "./marking.js";

const GLANCE = 1500; // Milliseconds between looks at the status.
const GONE = "The workbench is not answering, so this may not have been saved. Start it again and reload.";
const root = document.documentElement;

function warn(message) {
  Object.assign(document.querySelector("#alert"), { textContent: message, hidden: false });
}

function show(html, address) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.title = page.title;
  document.body.replaceWith(page.body);
  if (address !== location.href) history.pushState(null, "", address);
  openSheet();
  document.querySelector("[autofocus]")?.focus({ preventScroll: true });
}

async function download(response) {
  const [, encoded, plain] = response.headers.get("content-disposition").match(/filename(?:\*=utf-8''(.*)|="(.*)")/);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: plain ?? decodeURIComponent(encoded) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  document.querySelector("#alert").hidden = true;
}

// One request at a time: a key that is pressed too early must not answer for an unseen document.
async function visit(address, options) {
  if (root.ariaBusy) return;
  root.ariaBusy = "true";
  try {
    const response = await fetch(address, options);
    if (!response.ok) {
      const reply = await response.json().catch(() => ({}));
      warn(reply.error ?? "That failed. The terminal in which Kenmore runs may say why.");
    } else if (response.headers.has("content-disposition")) {
      await download(response);
    } else {
      show(await response.text(), response.url);
      if (options) scrollTo(0, 0);
    }
  } catch {
    warn(GONE);
  } finally {
    root.ariaBusy = null;
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const data = new FormData(form, submitter);
  if (address !== "/mark" && hasUnsavedMarks() && !confirm("Leave without saving your marks?")) return;
  if (form.method !== "post") return visit(`${address}?${new URLSearchParams(data)}`);
  const body = form.enctype.startsWith("multipart") ? data : new URLSearchParams(data);
  visit(address, { method: "POST", headers: { "Kenmore-Project": document.body.dataset.project }, body });
});

document.addEventListener("change", ({ target }) => {
  if ("submits" in target.dataset) target.form.requestSubmit();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") return target.blur?.();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (target.matches("input:not([type=radio], [type=checkbox]), textarea, select")) return;
  if (key === "Enter" && target.matches("a, button, summary")) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  control.click();
});

async function glance() {
  try {
    const { busy, text, trouble } = await (await fetch("/status")).json();
    Object.assign(document.querySelector("#status"), { textContent: trouble || text, className: busy ? "busy" : "" });
    if (!busy && document.querySelector("[data-awaits-model]")) await visit(location.href);
  } catch {
    Object.assign(document.querySelector("#status"), { textContent: "Not connected", className: "busy" });
  }
  setTimeout(glance, GLANCE);
}

addEventListener("popstate", () => location.reload());
addEventListener("beforeunload", (event) => hasUnsavedMarks() && event.preventDefault());
openSheet();
setTimeout(glance, GLANCE);
