"use strict";
// The list of results. Its filters live in the address. A card is HTML that the report's own templates escaped.
const MOST_PRINTED = 1000;
const MOST_AT_ONCE = 1000;
const list = $("#findings");
const form = $("#filters");
const rows = $("#rows");
const pageSize = Number(list.dataset.pageSize);
const findings = Number(list.dataset.findings);
const servedAt = list.dataset.servedAt;
const number = (value) => value.toLocaleString("en");

let chosen = {};
let total = findings;
let latestRequest = 0;

// Reading results

let entries;
const heldEntries = () => (entries ??= JSON.parse($("#data").textContent));

function heldCards(start, most) {
  const { words = "", ...facets } = { show: "findings", ...chosen };
  const escapes = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;" };
  const sought = words.trim().toLowerCase().replace(/[&<>"']/g, (mark) => escapes[mark]);
  const wanted = Object.entries(facets);
  const matches = heldEntries().filter(
    ([own, card]) =>
      wanted.every(([name, value]) => own[name].includes(value)) &&
      (!sought || card.replace(/<[^>]*>/g, "").toLowerCase().includes(sought)),
  );
  return { total: matches.length, cards: matches.slice(start, start + most).map(([, card]) => card) };
}

async function servedCards(start, most) {
  const response = await fetch(`${servedAt}?${new URLSearchParams({ ...chosen, start, most })}`);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// Showing them

async function load(start, most) {
  const request = ++latestRequest;
  let page;
  try {
    if (servedAt) $("#matches").textContent = "Loading…";
    page = servedAt ? await servedCards(start, most) : heldCards(start, most);
  } catch {
    $("#matches").textContent = "The results could not be loaded. Is the dashboard still running?";
    return;
  }
  if (request !== latestRequest) return;
  if (start === 0) rows.replaceChildren();
  rows.insertAdjacentHTML("beforeend", page.cards.join(""));
  total = page.total;
  describe();
}

const isFiltered = () => Object.keys(chosen).length > 0;

function describe() {
  const shown = rows.childElementCount;
  const noun = (chosen.show ? "result" : "finding") + (total === 1 ? "" : "s");
  const counted = `${shown < total ? `${number(shown)} of ` : ""}${number(total)} ${noun}`;
  const matching = `${counted} ${total === 1 ? "matches" : "match"}.`;
  $("#matches").textContent = isFiltered() ? (total ? matching : "Nothing matches.") : total ? `Showing ${counted}.` : "";
  $("#clear").hidden = !isFiltered();
  $("#more").hidden = shown >= total;
  $("#rest").hidden = shown + pageSize >= total || total - shown > MOST_AT_ONCE;
  describePrint();
}

function describePrint() {
  const shown = rows.childElementCount;
  const filters = Object.entries(chosen).map(([name, value]) => `${name}: ${value}`).join(", ");
  const whole = servedAt ? "Show the rest before you print, or download the HTML report." : "The HTML report holds the rest.";
  $("#print-note").textContent = [
    isFiltered()
      ? `Printed: ${number(shown)} of the ${number(total)} results that match the filters (${filters}). The run has ${number(findings)} findings.`
      : `Printed: ${number(shown)} of ${number(findings)} findings.`,
    shown < total ? whole : "",
    "Left out, unless they were opened or chosen first: results that are no finding, rewordings, votes on proven findings, and the statistics.",
  ].join(" ");
}

async function showMore(most) {
  const shown = rows.childElementCount;
  await load(shown, most);
  rows.children[shown]?.querySelector("summary").focus();
}

// The address

function chosenInAddress() {
  const hash = location.hash.slice(1);
  if (document.getElementById(hash)) return null;
  const given = new URLSearchParams(hash.includes("=") ? hash : `case=${hash}`);
  const known = [...[...form.elements].map((field) => field.name), "n"];
  const found = Object.fromEntries([...given].filter(([name, value]) => value && known.includes(name)));
  if (found.case) return { show: "all", n: "1", ...found };
  delete found.n;
  if (found.show === "findings") delete found.show;
  return found;
}

async function choose(next) {
  const changed = JSON.stringify(next) !== JSON.stringify(chosen);
  chosen = next;
  for (const field of form.elements) {
    const value = chosen[field.name] ?? (field.name === "show" ? "findings" : "");
    // A link may hold a value that this report does not offer.
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
    if (field.value !== value) field.value = value;
  }
  $("#one-case").hidden = !chosen.case;
  if (changed) await load(0, pageSize);
}

// A link to a section keeps the filters, which its entry in the history remembers.
async function followAddress() {
  const next = chosenInAddress();
  if (next === null) {
    await choose(history.state?.chosen ?? chosen);
    history.replaceState({ chosen }, "");
    return;
  }
  await choose(next);
  if (location.hash) reveal();
}

function reveal() {
  list.scrollIntoView();
  const card = chosen.case && rows.firstElementChild;
  if (!card) return;
  card.open = true;
  card.querySelector("summary").focus({ preventScroll: true });
}

// A choice gets an entry in the history. All the letters of one search share theirs.
function filterByForm(event) {
  const stillTyping = event.target.name === "words" && "words" in chosen;
  const given = [...new FormData(form)].filter(([name, value]) => value && name !== "case");
  const address = `#${new URLSearchParams(given)}`;
  if (stillTyping) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  choose(chosenInAddress());
}

// Printing

// Printing cannot wait for the dashboard, so there it holds the cards that are already shown.
function printInFull() {
  let shown = 0;
  addEventListener("beforeprint", () => {
    shown = rows.childElementCount;
    if (!servedAt) rows.insertAdjacentHTML("beforeend", heldCards(shown, Math.max(0, MOST_PRINTED - shown)).cards.join(""));
    [...rows.children].slice(shown).forEach((card) => (card.open = true));
    describePrint();
  });
  addEventListener("afterprint", () => {
    [...rows.children].slice(shown).forEach((card) => card.remove());
    describePrint();
  });
}

Object.assign(form, { hidden: false, oninput: filterByForm, onsubmit: (event) => event.preventDefault() });
$("#more").onclick = () => showMore(pageSize);
$("#rest").onclick = () => showMore(MOST_AT_ONCE);
addEventListener("hashchange", followAddress);
addEventListener("click", (event) => {
  const button = event.target.closest(".copy");
  if (button) copy(button, button.dataset.copy ?? new URL(button.dataset.link, location.href).href);
  // A link to where the address already is changes nothing, and must still lead there.
  if (event.target.closest("a")?.hash === location.hash && location.hash.includes("=")) reveal();
});
printInFull();
describe();
followAddress();
