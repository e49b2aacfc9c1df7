"use strict";
const $ = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

function themeButton() {
  const root = document.documentElement;
  $("#theme").hidden = false;
  $("#theme").onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  };
}

async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    prompt("Copy this:", text);
    return;
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
}

// Only the dashboard has it. The link keeps the page's filters, and leaves out what this tab could undo.
function shareButton(button) {
  button.hidden = false;
  button.onclick = async () => {
    const { token } = await (await fetch("/share")).json();
    const address = new URL(location.href);
    address.searchParams.delete("last");
    if (token) address.searchParams.set("token", token);
    copy(button, address.href);
  };
}

function foldLongLists() {
  for (const list of all("[data-fold]")) {
    const rest = [...list.children].slice(Number(list.dataset.fold));
    if (!rest.length) continue;
    rest.forEach((each) => (each.hidden = true));
    const button = make("button", { type: "button" }, "Show more");
    button.onclick = () => {
      rest.forEach((each) => (each.hidden = false));
      rest[0].querySelector("summary")?.focus();
      button.remove();
    };
    list.after(button);
  }
}

function openWhatIsLinked() {
  const open = (id) => {
    const card = document.getElementById(id);
    if (card?.tagName !== "DETAILS") return;
    Object.assign(card, { open: true, hidden: false });
    setTimeout(() => card.querySelector("summary").focus());
  };
  open(location.hash.slice(1));
  addEventListener("click", (event) => open(event.target.closest("a")?.getAttribute("href")?.slice(1)));
}

function openFindingsForPrint() {
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = all("details:is(.card, .printed):not([open], [hidden])");
    opened.forEach((card) => (card.open = true));
  });
  addEventListener("afterprint", () => opened.forEach((card) => (card.open = false)));
}

themeButton();
if ($("#share")) shareButton($("#share"));
foldLongLists();
openWhatIsLinked();
openFindingsForPrint();
