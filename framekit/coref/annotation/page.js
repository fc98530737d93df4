"use strict";

// The server answers faster than a finger bounces, so a second press this soon would decide a
// question that nobody has read.
const SETTLE_MS = 300;
const KEYS = { s: "same", d: "different", n: "new", u: "undo" };

const annotator = new URLSearchParams(location.search).get("annotator")?.trim();
const find = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
let view = "decide";
let shown = null;
let busy = false;
let decidedAt = -Infinity;

async function post(path, request) {
  if (busy) return;
  busy = true;
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ annotator, view, ...request }),
    });
    const reply = await response.json();
    if (reply.html === undefined) {
      find("#notice").textContent = reply.detail[0].msg ?? reply.detail;
    } else {
      view = request.view ?? view;
      show(reply);
    }
  } catch {
    find("#notice").textContent = "The server did not answer. Start it again, then reload.";
  } finally {
    busy = false;
  }
}

function show(reply) {
  shown = reply;
  find("#view").innerHTML = reply.html; // from templates that escape every value
  find("#view").dataset.revision = reply.revision;
  find("#notice").textContent = reply.notice;
  Object.assign(find("#progress"), { max: reply.total, value: reply.done });
  find("#count").textContent = `${reply.done} of ${reply.total} mentions`;
  for (const tab of all("[data-view]")) tab.ariaCurrent = tab.dataset.view === view;
  if (view === "decide") scrollTo(0, 0);
  const boxes = all(".text").map((box) => {
    const mark = box.querySelector(".sentence.trigger") ?? box;
    return [box, mark === box ? 0 : mark.offsetTop - box.clientHeight / 2];
  });
  for (const [box, top] of boxes) box.scrollTop = top;
}

function decide(action, time) {
  if (busy || time - decidedAt < SETTLE_MS || !find(`[data-action="${action}"]`)) return;
  decidedAt = time;
  const members = all(".cluster :checked").map((box) => Number(box.value));
  post("/decide", { action, members, revision: shown.revision, topic: shown.topic });
}

find(annotator ? "#workspace" : "#sign-in").hidden = false;
if (annotator) {
  find("#name").textContent = annotator;
  for (const link of all("[data-format]")) {
    link.href = `/export?${new URLSearchParams({ annotator, format: link.dataset.format })}`;
  }
  addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (action && !modified && !event.repeat && event.target.id !== "topic") {
      decide(action, event.timeStamp);
    }
  });
  addEventListener("click", (event) => {
    const asked = event.target.closest("button")?.dataset ?? {};
    if (asked.action) decide(asked.action, event.timeStamp);
    if (asked.view) post("/look", { view: asked.view });
  });
  addEventListener("change", ({ target }) => {
    if (target.id === "topic" && target.value && target.reportValidity()) {
      post("/look", { topic: target.value - 1 });
    }
  });
  post("/look", {});
}
