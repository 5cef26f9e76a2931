// One item of the list: its claim beside its evidence, its marks, and its dialog.

const cards = new WeakMap();
const cardOf = (c) => cards.get(c);
const openChats = new Set();

function quoteBlock(quote, side, heading) {
  const isCode = quote.role === "tool" || Boolean(quote.tool);
  return el("figure", { class: `quote ${side}` },
    el("figcaption", {}, heading && el("strong", {}, heading), placeOf(quote.tool && quote.role === "bot" ? "call" : quote.role, quote.message), quote.tool && el("code", {}, logged(quote.tool))),
    el("blockquote", { class: isCode && "code", dir: "auto" }, quote.before, quote.marked && el("mark", { class: side }, quote.marked), quote.after,
      !quote.before && !quote.marked && el("em", {}, t("chat.no_text"))));
}

// A check explains itself in its dialog's language. In the other, the page has a sentence for each
// fault, and keeps the explanation beside it where that names the values.
const explainedWithValues = ["contradiction", "phantom-action", "unsupported", "invented-argument", "tool-loop"];

function explanationOf(c) {
  if (c.kind === "dialog") return [[...new Set(c.dialog.cases.filter((own) => !own.dismissed).map(typeOf))].map((type) => el("span", { class: "chip fault" }, typeTitle(type))), outcomeChips(c.dialog)];
  if (c.kind === "message") return flagChips(messageAt(c.dialog, c.message));
  const inOwnLanguage = c.fault && (c.dialog.lang === "zh") === (lang === "zh");
  if (inOwnLanguage || !hasWord(`why.${typeOf(c)}`)) return logged(c.explanation ?? "");
  return [t(`why.${typeOf(c)}`), explainedWithValues.includes(c.fault) && el("span", { class: "note" }, " ", logged(c.explanation ?? ""))];
}

function comparison(c) {
  if (!c.claim) return null;
  if (c.kind === "unanswered-risk") return el("div", { class: "sides single" }, quoteBlock(c.claim, "claim", t("card.risk")));
  if (c.fault === "no-reply") {
    return el("div", { class: `sides${c.evidence.length ? "" : " single"}` },
      quoteBlock(c.claim, "claim", t("card.unanswered")), c.evidence.map((quote) => quoteBlock(quote, "evidence", t("card.reply"))));
  }
  const before = [...c.evidence.map((quote) => [quote, "evidence", t("card.evidence")]), ...(c.asked ? [[c.asked, "context", ""]] : [])];
  return el("div", { class: `sides${before.length ? "" : " single"}` },
    before.length > 0 && el("div", {}, before.sort(([a], [b]) => a.message - b.message).map((args) => quoteBlock(...args))),
    quoteBlock(c.claim, "claim", takesMarks(c) && t(c.fault ? "card.claim" : "card.reply")));
}

function toggleChat(c, open) {
  const card = cardOf(c);
  const shown = card.querySelector(".chat");
  const wanted = open ?? !shown;
  card.querySelector(".open").setAttribute("aria-expanded", String(wanted));
  openChats[wanted ? "add" : "delete"](c);
  if (!wanted) shown?.remove();
  else if (!shown) scrollChat(card.appendChild(chatOf(c)).querySelector(".messages"), c.message);
}

function copyLink(c) {
  const link = new URL(`#case-${c.id}`, location.href).href;
  navigator.clipboard?.writeText(link).then(() => announce(t("card.copied")), () => {});
}

function newCard(c) {
  const { dialog } = c;
  const opener = el("button", { type: "button", class: "open", "aria-expanded": "false", onclick: () => toggleChat(c) }, t("card.dialog", { n: dialog.length }));
  const card = el("article", {
    class: `case ${c.severity ?? "none"}`, id: `case-${c.anchor ?? c.id}`, "data-type": typeOf(c), "data-dialog": dialog.key, "data-message": c.message,
    tabindex: -1, onfocusin: () => setCurrent(c),
  },
  el("header", {},
    el("a", { class: "rank", href: `#case-${c.id}`, title: t("card.link"), onclick: () => copyLink(c) }, c.listed ? `#${c.rank + 1}` : "#"),
    c.severity && severityBadge(c.severity), el("h3", {}, typeTitle(typeOf(c))),
    c.findings.length > 1 && el("span", { class: "chip" }, t("card.repeats", { n: c.findings.length })),
    c.anger > 0 && angerChip(c.anger),
    c.dismissed && el("span", { class: "chip" }, t("card.dismissed")),
    el("span", { class: "facts" },
      el("span", { class: "session", title: dialog.id }, t("card.session"), " ", logged(dialog.id)),
      c.score != null && el("span", {}, t("card.score", { score: c.score.toFixed(2) })),
      c.confidence > 0 && el("span", {}, t("card.confidence", { confidence: c.confidence.toFixed(2) })))),
  el("p", { class: "why" }, explanationOf(c)),
  comparison(c),
  el("footer", {}, takesMarks(c) ? judge(c, opener) : opener));
  cards.set(c, card);
  return card;
}
